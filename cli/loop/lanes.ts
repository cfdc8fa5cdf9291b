// Which named set of Playwright arguments a loop runs with. Pure.
import { suggest } from '../../plugin/format/suggest';
import { UserError } from '../user-error';

const DEFAULT_LANE = 'browser-staging';
/** With these a run would not end, or would test something else from one round to the next. */
const REFUSED = /^(--(ui|debug|list|last-failed|only-changed|config|update-snapshots|ignore-snapshots)\b|-[cux])/;

export function chooseLane(
  lanes: Record<string, string[]> = {},
  asked?: string,
): { name: string | null; args: string[] } {
  const name = asked ?? (Object.hasOwn(lanes, DEFAULT_LANE) ? DEFAULT_LANE : null);
  if (name === null) return { name, args: [] };
  if (!Object.hasOwn(lanes, name)) {
    const fix = suggest(name, Object.keys(lanes)) ?? 'Declare it under `lanes`, in the options of withProvewright.';
    throw new UserError({ code: 'unknown_lane', message: `the config has no lane named \`${name}\``, fix });
  }
  const refused = lanes[name]!.find((arg) => arg === '--' || REFUSED.test(arg));
  if (refused === undefined) return { name, args: lanes[name]! };
  throw new UserError({
    code: 'invalid_lane',
    message: `the lane \`${name}\` has \`${refused}\`, which a loop cannot run with`,
    fix: /^-(c|-config)/.test(refused) ? 'Give --config to `provewright loop` itself.' : 'Remove it from the lane.',
  });
}
