// Looks at a phone's screen after a failure, and asks the matcher what became of the step's target.
import fs from 'node:fs';
import { isAboutAll, mismatchOf } from '../drivers/mobile/checks';
import { isBlank } from '../drivers/mobile/expectations';
import { titleOf } from '../drivers/mobile/navigation';
import type { Phone } from '../drivers/mobile/phone';
import { lastCover } from '../drivers/mobile/reach';
import { locate, selectorsIn } from '../drivers/mobile/screen/locate';
import { lookOf, surveyOf } from '../drivers/mobile/screen/looks';
import {
  descendantsOf,
  is,
  isControl,
  namesOf,
  textOf,
  type Screen,
  type ScreenNode,
} from '../drivers/mobile/screen/node';
import { screensSearched } from '../drivers/mobile/search';
import { KINDS, type Counterpart } from '../drivers/web/counterpart';
import { targetOn, type Target } from '../format/target';
import { settleByValue } from '../match/by-value';
import { decide } from '../match/decide';
import { proposeTargets } from '../match/proposals';
import { describeLook, type Survey } from '../match/survey';
import { SCREENSHOT_ATTACHMENT } from './attachments';
import type { TargetState } from './evidence';
import { controlsIn, looksTheSame, type Found, type Known, type Sought } from './inspect';
import { expectedText, MOST_MATCHES } from './inspect-target';
import { routeOf } from './signature';

type Platform = Phone['platform'];

export async function inspectPhone(phone: Phone, sought: Sought | undefined, known: Known): Promise<Found> {
  if (phone.client.lost) return {};
  const selectors = selectorsIn(sought?.target, phone.platform);
  const screen =
    (selectors.length > 0 && (await phone.lookAtPage(selectors, true))) || (await phone.look(true, () => false));
  await attachScreenshot(phone, screen, known).catch(() => {});
  const now = surveyOf(screen);
  const shown = screen.nodes.filter(({ visible }) => visible);
  const screens = [screen, ...(screensSearched.get(phone) ?? [])];
  return {
    page: {
      path: screen.page ? routeOf(screen.page.url) : (screen.app ?? 'the screen'),
      title: titleOf(screen) ?? '',
      text: textOf(screen.root).slice(0, 600),
      blank: isBlank(screen),
      asksForPassword: now.elements.some(({ type }) => type === 'password'),
      messages: shown
        .filter((node) => is(node, ['alert', 'alertdialog', 'status', 'heading']))
        .flatMap((node) => textOf(node).slice(0, 200) || [])
        .slice(0, 8),
      controls: controlsIn(now),
      server: '',
    },
    target: sought && targetState(phone.platform, screens, sought, known.green, lastCover.get(phone)),
    ...(known.beforeCause && looksTheSame(known.beforeCause, now) && { changedNothing: true }),
  };
}

/** `screens` are the one that shows, and then those that the step scrolled through. */
export function targetState(
  platform: Platform,
  screens: Screen[],
  sought: Sought,
  green?: Survey,
  cover?: ScreenNode,
): TargetState {
  const { target, purpose, checks } = sought;
  const screen = screens[0]!;
  const nodes = locate(screen, { target, purpose, platform, patient: true });
  const matches = nodes.slice(0, MOST_MATCHES).map((node) => lookOf(node, screen));
  const known = { target, matches, before: green?.elements[green.chosen ?? -1] };
  if (cover) {
    const controls = descendantsOf(cover).filter((node) => node.visible && isControl(node));
    const names = controls.flatMap((node) => namesOf(node)[0] ?? []).slice(0, 10);
    return {
      ...known,
      state: 'covered',
      cover: { name: 'a dialog', text: textOf(cover).slice(0, 300), controls: names },
    };
  }
  if (nodes.length === 1) return { ...known, state: nodes[0]!.enabled ? 'present' : 'disabled' };

  const findings = (nodes.length > 0 ? [screen] : screens).map((one) => counterpartOn(platform, one, sought, green));
  const moved = findings.filter(({ counterpart }) => counterpart.verdict === 'moved');
  const looks = moved.flatMap(({ counterpart }) => ('element' in counterpart ? [counterpart.element] : []));
  // The same control shows on several of the screens of one list.
  const isOne = new Set(looks.map(describeLook)).size === 1;
  const { counterpart, node } = isOne
    ? moved[0]!
    : looks.length > 0
      ? { counterpart: { verdict: 'unsure' as const, candidates: looks }, node: undefined }
      : (findings.find((finding) => finding.counterpart.verdict !== 'gone') ?? findings[0]!);
  const state = nodes.length > 1 ? 'several' : 'absent';
  if (!node || !checks) return { ...known, state, counterpart };
  const hold = checks.every((check) => check.type !== 'screenshot' && !isAboutAll(check) && !mismatchOf(check, [node]));
  return { ...known, state, counterpart, checks: { types: checks.map(({ type }) => type), hold } };
}

function counterpartOn(
  platform: Platform,
  screen: Screen,
  { target: whole, purpose, checks }: Sought,
  before?: Survey,
): { counterpart: Counterpart; node?: ScreenNode } {
  const target = targetOn(platform, whole);
  const find = (what: Target, as = purpose) => locate(screen, { target: what, purpose: as, platform, patient: true });
  const looksAt = (nodes: ScreenNode[]) => nodes.map((node) => lookOf(node, screen));
  const [now, found] = [surveyOf(screen), looksAt(find(target))];
  const containers =
    typeof target === 'object' && target.within ? looksAt(find(target.within, 'container')) : undefined;
  const byLook = decide({ target, before, now, found, containers, kinds: KINDS[purpose] });
  const expected = checks && expectedText(checks);
  const decision = expected && found.length === 0 ? settleByValue(byLook, expected, { target, now, before }) : byLook;
  if (decision.verdict !== 'moved') return { counterpart: decision };

  for (const proposal of proposeTargets(decision.element, target)) {
    const [node, another] = find(proposal);
    if (node && !another && node.place === decision.element.place)
      return { counterpart: { ...decision, target: inPlaceOf(whole, proposal, platform) }, node };
  }
  return { counterpart: { verdict: 'unsure', candidates: [decision.element] } };
}

/** What other platforms read of a target stays as it is. */
function inPlaceOf(old: Target, proposal: Target, platform: Platform): Target {
  return typeof old === 'object' && old[platform] !== undefined ? { ...old, [platform]: proposal } : proposal;
}

async function attachScreenshot(phone: Phone, screen: Screen, { testInfo }: Known): Promise<void> {
  const path = testInfo.outputPath('provewright.png');
  fs.writeFileSync(path, await phone.maskedScreenshot(screen));
  testInfo.attachments.push({ name: SCREENSHOT_ATTACHMENT, contentType: 'image/png', path });
}
