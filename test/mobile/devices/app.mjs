// A simulated app, defined as data, and what a finger does to it. Android and iOS draw the same one.
//
//   { id, state, start, links: { 'shop://cart': 'cart' }, screens: { name: items | (state) => items } }
//
// An item is { title }, { text }, { status }, { spinner }, { button }, { field, key, password }, { toggle, key },
// { drawn } (a button that is in no tree), or { row: items }; each may have an `id`, and `disabled`. A button, row or
// field (on Enter) has these effects, or a function `then` of the state that gives them:
//
//   { go: screen, do(state), after: ms, asks: permission, dialog: { title, text, accept: effects },
//     crash: { type, message, at }, anr, dartError }, and the same under `held`, `swiped` and `dropped`.
import { createHash } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { PNG } from 'pngjs';

/** In points. */
export const SCREEN = { x: 0, y: 0, width: 390, height: 844 };
export const BODY = { x: 0, y: 100, width: 390, height: 700 };
export const KEYBOARD = { x: 0, y: 540, width: 390, height: 304 };
const LINE = 70;

export const inside = ({ x, y, width, height }, at) => at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;

/** Emits `start`, `crash`, `anr` and `dartError`. */
export class App extends EventEmitter {
  running = false;
  inFront = false;
  /** What the items that were touched say. */
  touched = [];
  pulledToRefresh = 0;

  constructor(definition) {
    super();
    this.load(definition);
  }

  load(definition) {
    this.definition = definition;
    this.id = definition.id;
    this.clear();
  }

  clear() {
    this.stop();
    this.state = structuredClone(this.definition.state ?? {});
  }

  stop() {
    Object.assign(this, { running: false, inFront: false, overlay: undefined, focus: undefined, keyboard: false });
  }

  start() {
    this.inFront = true;
    if (this.running) return;
    Object.assign(this, { running: true, history: [this.definition.start], scrolled: 0 });
    this.emit('start');
    this.apply(this.definition.onStart);
  }

  open(link) {
    const screen = this.definition.links?.[link];
    if (!screen) return false;
    this.start();
    this.apply({ go: screen });
    return true;
  }

  back() {
    if (this.keyboard) this.keyboard = false;
    else if (this.overlay) this.overlay = undefined;
    else if (this.history.length > 1) this.history.pop();
    else this.inFront = false;
  }

  /** The title, and each item with its `box`, which may lie outside BODY. */
  layout() {
    const screen = this.definition.screens[this.history.at(-1)];
    const all = (typeof screen === 'function' ? screen(this.state) : screen).filter(Boolean);
    const items = all
      .filter(({ title }) => title === undefined)
      .map((item, index) => {
        const box = { x: 15, y: BODY.y + 10 + index * LINE - this.scrolled, width: 360, height: LINE - 20 };
        const width = 360 / (item.row?.length ?? 1);
        const row = item.row?.map((cell, at) => ({ ...cell, box: { ...box, x: 15 + at * width, width: width - 10 } }));
        return { ...item, box, row };
      });
    return {
      title: all.find(({ title }) => title)?.title,
      items,
      overflow: Math.max(0, items.length * LINE + 10 - BODY.height),
    };
  }

  /** The buttons of the dialog that shows: the one that says no, and the one that says yes. */
  overlayButtons() {
    const { asks, dialog } = this.overlay;
    const [no, yes] = asks ? ['Don’t allow', 'Allow'] : ['Cancel', dialog.yes ?? 'OK'];
    const answer = (value) => ({ do: (state) => (state[asks] = value) });
    return [
      { button: no, box: { x: 50, y: 430, width: 140, height: 44 }, ...(asks && answer('denied')) },
      { button: yes, box: { x: 200, y: 430, width: 140, height: 44 }, ...(asks ? answer('granted') : dialog.accept) },
    ];
  }

  itemAt(point) {
    if (!this.inFront) return undefined;
    if (this.overlay) return this.overlayButtons().find(({ box }) => inside(box, point));
    if (!inside(BODY, point) || (this.keyboard && inside(KEYBOARD, point))) return undefined;
    const item = this.layout().items.find(({ box }) => inside(box, point));
    return item?.row?.find((cell) => cell.text === undefined && inside(cell.box, point)) ?? item;
  }

  /** One finger's WebDriver actions; `scale` is pixels to a point. */
  touch(actions, scale) {
    const points = actions
      .filter(({ type }) => type === 'pointerMove')
      .map(({ x, y }) => ({ x: x / scale, y: y / scale }));
    const [from, to = from] = points;
    const pause = actions[actions.findIndex(({ type }) => type === 'pointerDown') + 1];
    const isHeld = pause.type === 'pause' && pause.duration >= 500;
    const item = this.itemAt(from);
    if (from === to) return isHeld ? this.apply(item?.held) : this.tap(item);
    if (isHeld) return this.apply(this.itemAt(to)?.dropped);
    const row = this.inFront ? this.layout().items.find(({ box }) => inside(box, from)) : undefined;
    if (Math.abs(to.x - from.x) > Math.abs(to.y - from.y)) return from.x < 5 ? this.back() : this.apply(row?.swiped);
    if (this.overlay || !this.inFront || !inside(BODY, from)) return;
    const wanted = this.scrolled + Math.round(from.y - to.y);
    if (wanted < -120) this.pulledToRefresh++;
    this.scrolled = Math.max(0, Math.min(this.layout().overflow, wanted));
  }

  tap(item) {
    if (!item || item.disabled) return;
    this.touched.push(item.button ?? item.drawn ?? item.field ?? item.toggle ?? item.text ?? item.row?.[0].text);
    this.overlay = undefined;
    if (item.field !== undefined) return void Object.assign(this, { focus: item.key, keyboard: true });
    if (item.toggle !== undefined) this.state[item.key] = !this.state[item.key];
    this.apply(item);
  }

  pressEnter() {
    this.apply(this.layout().items.find(({ field, key }) => field !== undefined && key === this.focus));
  }

  apply(given) {
    const effects = typeof given?.then === 'function' ? given.then(this.state) : given;
    if (!effects) return;
    if (effects.after)
      return void setTimeout(
        () => this.running && this.apply({ ...effects, after: 0, then: undefined }),
        effects.after,
      ).unref();
    effects.do?.(this.state);
    if (effects.go)
      Object.assign(this, { history: [...this.history, effects.go], scrolled: 0, focus: undefined, keyboard: false });
    if (effects.dialog || (effects.asks && !this.state[effects.asks])) this.overlay = effects;
    for (const kind of ['dartError', 'anr', 'crash']) if (effects[kind]) this.emit(kind, effects[kind]);
    if (effects.crash) this.stop();
  }

  /** Each item is a pattern made from its words, at two pixels to a point. */
  screenshot() {
    const png = new PNG({ width: SCREEN.width * 2, height: SCREEN.height * 2 });
    png.data.fill(255);
    const items = this.inFront ? this.layout().items.flatMap((item) => item.row ?? item) : [];
    for (const item of items.filter(({ box }) => inside(BODY, box) && box.y + box.height < SCREEN.height))
      PNG.bitblt(
        pictureOf(item.drawn ?? item.button ?? item.text ?? 'other'),
        png,
        0,
        0,
        80,
        80,
        item.box.x * 2,
        item.box.y * 2,
      );
    return PNG.sync.write(png, { filterType: 0, deflateLevel: 1 }).toString('base64');
  }
}

export function pictureOf(words) {
  const png = new PNG({ width: 80, height: 80 });
  const shades = createHash('sha512').update(words).digest();
  for (let pixel = 0; pixel < 80 * 80; pixel++) {
    const shade = shades[Math.floor(pixel / 800) * 8 + Math.floor((pixel % 80) / 10)];
    png.data.set([shade, shade, 255 - shade, 255], pixel * 4);
  }
  return png;
}
