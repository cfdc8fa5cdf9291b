// Finding a step's element: reading the screen until it is there, and scrolling for it once the screen has settled.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeTarget, hasFinder, targetOn, type Target } from '../../format/target';
import { describeLook } from '../../match/survey';
import { StepError } from '../../steps/step-error';
import type { Call } from '../driver';
import type { Purpose } from '../web/by-meaning';
import { unlessRefused } from './appium/client';
import { crashError } from './crashes/trouble';
import type { Phone } from './phone';
import { locate, selectorsIn } from './screen/locate';
import { lookOf, surveyOf } from './screen/looks';
import { areaOf, is, isControl, overlapOf, printOf, type Box, type Screen, type ScreenNode } from './screen/node';
import { Scroll } from './scroll';

export interface Sighting {
  screen: Screen;
  nodes: ScreenNode[];
}

/** The screens that a failed search went through, for the look at what became of its target. */
export const screensSearched = new WeakMap<Phone, Screen[]>();

const PAUSE = 150;
/** Until then the last screen may still be giving way to the next. */
const SCROLLS_AFTER = 600;
const CONTROL_COMES_WITHIN = 1000;
const MOST_SWEEPS = 2;
const MOST_LISTED = 8;

export class Search {
  private readonly began = Date.now();
  private deadline: number;
  private looks = 0;
  private swept: Screen[] = [];
  private sweeps = 0;

  constructor(
    private readonly phone: Phone,
    private readonly call: Call,
    private readonly target: Target,
    private readonly purpose: Purpose,
  ) {
    screensSearched.delete(phone);
    this.deadline = this.began + (phone.mayBeLoading ? Math.max(call.wait, call.loadWait) : call.wait);
  }

  /** Tries until `attempt` no longer fails or the wait is over. A slow phone still gets a second look. */
  async until<T>(attempt: () => Promise<T>): Promise<T> {
    for (let round = 0; ; round++) {
      try {
        const result = await attempt();
        this.phone.mayBeLoading = false;
        return result;
      } catch (error) {
        const isOver = round > 0 && Date.now() >= this.deadline;
        if (!(error instanceof StepError) || !MAY_PASS.includes(error.code) || isOver) throw error;
        const crash = await this.phone.watch.crash('now and then');
        if (crash) throw crashError(crash);
      }
      await sleep(PAUSE, undefined, { signal: this.call.signal });
    }
  }

  /** The matches on the screen as it is. */
  async glance(): Promise<Sighting> {
    const { phone, target } = this;
    const fresh = this.looks++ > 0;
    this.call.signal.throwIfAborted();
    const selectors = selectorsIn(target, phone.platform);
    const page = selectors.length > 0 ? await phone.lookAtPage(selectors, fresh) : undefined;
    // A step that names a button of a permission dialog answers it itself.
    const screen = page ?? (await phone.look(fresh, (asking) => !this.on(asking).some(isControl)));
    const nodes = this.on(screen);
    if (nodes.length > 0 || screen.page) return this.orPicture({ screen, nodes });
    // A webview's elements are in the native tree, but their test ids are not.
    const mayBeInPage =
      JSON.stringify(target).includes('"test_id"') && screen.nodes.some(({ tag }) => /WebView$/.test(tag));
    const webview = mayBeInPage ? await phone.lookAtPage([], true) : undefined;
    return webview && this.on(webview).length > 0
      ? { screen: webview, nodes: this.on(webview) }
      : this.orPicture({ screen, nodes });
  }

  /** The one match, scrolled to if need be. */
  async one(): Promise<{ screen: Screen; node: ScreenNode }> {
    const { screen, nodes } = await this.some();
    if (nodes.length > 1) {
      const detail = nodes
        .slice(0, MOST_LISTED)
        .map((node, index) => `${index + 1}) ${describeLook(lookOf(node, screen))}`);
      throw new StepError('several', `matches ${nodes.length} elements`, { detail: detail.join('\n') });
    }
    if (nodes[0]!.tag !== PICTURE) this.phone.listener.saw?.(surveyOf(screen, nodes[0]));
    return { screen, node: nodes[0]! };
  }

  /** At least one match, scrolled to if need be. */
  async some(): Promise<Sighting> {
    const { nth } = this.own;
    let sighting = await this.glance();
    const scroll = new Scroll(this.phone, sighting.screen, this.call.signal);
    if (nth !== undefined && scroll.isPossible) sighting = await this.unhurried(() => this.atPosition(scroll, nth));
    else if (sighting.nodes.length === 0 && this.maySweep(sighting.screen))
      sighting = await this.unhurried(() => this.sweep(sighting.screen));
    if (sighting.nodes.length > 0) return sighting;
    screensSearched.set(this.phone, [sighting.screen, ...this.swept]);
    const own = targetOn(this.phone.platform, this.target);
    const detail = own === this.target ? undefined : `On ${this.phone.platform} the target is ${describeTarget(own)}.`;
    throw new StepError('absent', 'was not found', { detail });
  }

  /** Every match in the whole list, from its top, or at least `enough` of them. */
  async all(enough = Infinity): Promise<Sighting & { isCutShort?: boolean }> {
    if (this.own.nth !== undefined) return this.some().catch(() => this.glance());
    let sighting = await this.glance();
    if (sighting.nodes.length === 0 && (await putKeyboardAway(this.phone, sighting.screen)))
      sighting = await this.glance();
    const scroll = new Scroll(this.phone, sighting.screen, this.call.signal);
    if (sighting.nodes.length >= enough || !scroll.isPossible) return sighting;
    const found = await this.unhurried(() => this.gather(scroll, enough), this.sweeps++ === 0);
    return { screen: scroll.screen, nodes: found.map(({ node }) => node), isCutShort: scroll.isCutShort };
  }

  private get own() {
    const own = targetOn(this.phone.platform, this.target);
    return typeof own === 'string' ? { text: own } : own;
  }

  private get isPatient(): boolean {
    return Date.now() - this.began > Math.min(CONTROL_COMES_WITHIN, this.call.wait / 2);
  }

  private on(screen: Screen, target = this.target): ScreenNode[] {
    return locate(screen, { target, purpose: this.purpose, platform: this.phone.platform, patient: this.isPatient });
  }

  private maySweep(screen: Screen): boolean {
    const isLoading = screen.nodes.some((node) => node.visible && is(node, ['progressbar']));
    const waitsFor = Math.min(
      isLoading ? Infinity : this.purpose === 'click' ? CONTROL_COMES_WITHIN : SCROLLS_AFTER,
      this.call.wait / 2,
    );
    const isNew = this.swept.length === 0 || printOf(this.swept.at(-1)!) !== printOf(screen);
    return this.looks > 1 && Date.now() - this.began > waitsFor && this.sweeps < MOST_SWEEPS && isNew;
  }

  private async sweep(first: Screen): Promise<Sighting> {
    const { phone } = this;
    let screen = first;
    if (await putKeyboardAway(phone, screen)) screen = await phone.look();
    this.swept = [screen];
    if (screen !== first && this.on(screen).length > 0) return { screen, nodes: this.on(screen) };
    const scroll = new Scroll(phone, screen, this.call.signal);
    if (scroll.isPossible) this.sweeps++;
    let sighting: Sighting = { screen, nodes: [] };
    const hasIt = async (next: Screen) => {
      this.swept.push(next);
      sighting = await this.orPicture({ screen: next, nodes: this.on(next) });
      return sighting.nodes.length > 0;
    };
    for (const end of ['bottom', 'top'] as const) if (sighting.nodes.length === 0) await scroll.toward(end, hasIt);
    return sighting;
  }

  private async gather(scroll: Scroll, enough: number): Promise<{ node: ScreenNode; place: Box }[]> {
    const found: { node: ScreenNode; place: Box }[] = [];
    const note = () => {
      const earlier = [...found];
      for (const node of this.on(scroll.screen, this.withoutNth)) {
        const place = scroll.placeOf(node);
        const isFixed = (other: ScreenNode) =>
          !isInList(node) && JSON.stringify(other.box) === JSON.stringify(node.box);
        const same = earlier.find((other) => isFixed(other.node) || isSamePlace(other.place, place));
        if (!same) found.push({ node, place });
        // A row that was cut off by the edge may not have shown all of its text.
        else if (place.height >= same.place.height) Object.assign(same, { node, place });
      }
      return found.length >= enough;
    };
    await scroll.toward('top');
    if (!note()) await scroll.toward('bottom', note);
    return found;
  }

  private async atPosition(scroll: Scroll, nth: number): Promise<Sighting> {
    const wanted = (await this.gather(scroll, nth < 0 ? Infinity : nth + 1)).at(nth);
    const here = () => {
      const isIt = (node: ScreenNode) =>
        wanted && (node === wanted.node || isSamePlace(scroll.placeOf(node), wanted.place));
      return { screen: scroll.screen, nodes: this.on(scroll.screen, this.withoutNth).filter(isIt).slice(0, 1) };
    };
    if (wanted && here().nodes.length === 0) await scroll.toward('top', () => here().nodes.length > 0);
    return here();
  }

  private get withoutNth(): Target {
    return this.own.nth === undefined ? this.target : { ...this.own, nth: undefined };
  }

  /** The time that scrolling takes is not the app's. */
  private async unhurried<T>(work: () => Promise<T>, isFree = this.own.nth === undefined): Promise<T> {
    const start = Date.now();
    const result = await work();
    if (isFree) this.deadline += Date.now() - start;
    return result;
  }

  private async orPicture(sighting: Sighting): Promise<Sighting> {
    const { phone, target, own } = this;
    const image = own.image ?? (typeof target === 'object' ? target.image : undefined);
    if (sighting.nodes.length > 0 || image === undefined || (hasFinder(own) && !this.isPatient)) return sighting;
    const { PNG } = require('pngjs') as typeof import('pngjs');
    const { findPicture, scaled } = require('./screen/picture') as typeof import('./screen/picture');
    const read = () => {
      try {
        return PNG.sync.read(fs.readFileSync(this.call.resolveFile?.(image) ?? image));
      } catch (error) {
        throw new StepError('invalid', `${image} cannot be read as a PNG: ${(error as Error).message}`);
      }
    };
    const [part, whole] = [read(), PNG.sync.read(await phone.screenshot())];
    const { root } = sighting.screen;
    const nodes = findPicture(whole, part).map((box): ScreenNode => ({
      ...root,
      roles: ['img'],
      tag: PICTURE,
      label: image,
      text: '',
      web: undefined,
      children: [],
      box: scaled(box, root.box.width / whole.width),
    }));
    if (nodes.length > 0) phone.listener.warn?.(`an element was found only by its picture, ${image}`);
    return { ...sighting, nodes };
  }
}

/** The tag of what was found on a screenshot. */
export const PICTURE = 'picture';
const MAY_PASS = ['absent', 'hidden', 'disabled', 'covered', 'mismatch', 'no_effect', 'no_option', 'blank_page'];

/** True if there may have been one to put away. */
export async function putKeyboardAway(phone: Phone, { keyboard, nodes }: Screen): Promise<boolean> {
  const focus = nodes.find(({ focused }) => focused)?.place ?? '';
  if (!keyboard || phone.keyboardHiddenAt === focus) return false;
  phone.keyboardHiddenAt = focus;
  // Many of iOS's keyboards have no key for it.
  await phone.hideKeyboard().catch(unlessRefused);
  return true;
}

function isInList({ parent }: ScreenNode): boolean {
  return !!parent && (parent.scrolls === true || isInList(parent));
}

function isSamePlace(a: Box, b: Box): boolean {
  return areaOf(overlapOf(a, b)) > Math.min(areaOf(a), areaOf(b)) / 2;
}
