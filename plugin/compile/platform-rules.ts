// What each platform cannot do, so that a scenario is refused before any device is started.
import { keysOn } from '../drivers/mobile/keys';
import { keyName } from '../drivers/web/keys';
import { hasFinder, targetOn, type Platform, type Target } from '../format/target';
import { phoneSteps } from '../steps/phone';
import { stepsByVerb } from '../steps/registry';

interface Mistake {
  key: string;
  message: string;
  fix: string;
}

type Args = Record<string, unknown>;

/** Verbs and keys that need Playwright's hold on a browser. */
const FOR_BROWSERS = `hover upload switch_tab close_tab mock clock expect_response
  status button modifiers opens_tab download aria`.split(/\s+/);

export function platformMistakes(platforms: Platform[], verb: string, args: Args): Mistake[] {
  const mistakes = platforms.flatMap((platform) => [
    ...(platform === 'web' ? onTheWeb(verb) : onPhone(platform, args)),
    ...targetsIn(verb, args).flatMap(([key, target]) => inTarget(platform, key, target)),
  ]);
  // Once, however many platforms it holds for.
  return mistakes.filter(({ key }, index) => mistakes.findIndex((other) => other.key === key) === index);
}

/** The `image` files that a step's targets name, each with the key that holds it. */
export function picturesIn(verb: string, args: Args): [string, string][] {
  return targetsIn(verb, args).flatMap(([key, target]) =>
    (['web', 'android', 'ios'] as const).flatMap((platform): [string, string][] => {
      const own = targetOn(platform, target);
      return typeof own === 'object' && own.image && (platform === 'web' || own !== target) ? [[key, own.image]] : [];
    }),
  );
}

function onTheWeb(verb: string): Mistake[] {
  if (!phoneSteps.some((step) => step.verb === verb)) return [];
  const fix = 'Give the scenario `platforms: [android, ios]`, without `web`.';
  return [{ key: verb, message: `\`${verb}\` needs a phone, and the scenario runs on the web`, fix }];
}

function onPhone(platform: 'android' | 'ios', args: Args): Mistake[] {
  const fix = `Take ${platform} out of \`platforms\`, or move the step to a scenario for the web alone.`;
  const mistakes = FOR_BROWSERS.filter((key) => key in args).map((key) => ({
    key,
    message: `\`${key}\` cannot be done on ${platform}`,
    fix,
  }));
  const { press } = args;
  const keys = keysOn(platform);
  if (typeof press === 'string' && !press.includes('${') && !keys.includes(keyName(press)))
    mistakes.push({ key: 'press', message: `${platform} has no key \`${press}\``, fix: `It has ${keys.join(', ')}.` });
  return mistakes;
}

function inTarget(platform: Platform, key: string, given: Target): Mistake[] {
  const target = targetOn(platform, given);
  if (typeof target === 'string') return [];
  const hasPicture = [given, target].some((one) => typeof one === 'object' && one.image !== undefined);
  if (!hasFinder(target) && (platform === 'web' || !hasPicture)) {
    const fix = `Add \`role\`, \`text\` or \`test_id\`${platform === 'web' ? '' : `, or a target under \`${platform}\``}.`;
    return [
      { key, message: `the target does not say what to find on ${platform === 'web' ? 'the web' : platform}`, fix },
    ];
  }
  if (platform !== 'web' && target.frame !== undefined) {
    const fix = `Give \`${platform}\` a target of its own. A webview needs no \`frame\`.`;
    return [{ key, message: `\`frame\` cannot be used on ${platform}`, fix }];
  }
  return [target.within, target.has].flatMap((inner) => (inner === undefined ? [] : inTarget(platform, key, inner)));
}

function targetsIn(verb: string, args: Args): [string, Target][] {
  const own = stepsByVerb.get(verb)!.target?.(args);
  return Object.entries(args).filter(
    (entry): entry is [string, Target] =>
      entry[1] !== undefined && (entry[1] === own || entry[0] === 'to' || entry[0] === 'if_visible'),
  );
}
