// Finds one app's crashes in iOS crash reports, and its Dart and React Native errors in the system log.
import { dartCause, scriptCause } from './stacks';
import { troubleOf, type Cause, type LogEntry, type Trouble } from './trouble';

interface Frame {
  image: string;
  symbol?: string;
  /** From the start of its image. */
  offset?: number;
  place?: string;
}

interface Report {
  appId?: string;
  program?: string;
  type: string;
  message: string;
  frames: Frame[];
}

interface IpsFrame {
  imageIndex?: number;
  imageOffset?: number;
  symbol?: string;
  sourceFile?: string;
  sourceLine?: number;
}

interface Ips {
  bundleID?: string;
  app_name?: string;
  procName?: string;
  bundleInfo?: { CFBundleIdentifier?: string };
  exception?: { type?: string; signal?: string };
  exceptionReason?: { name?: string; composed_message?: string };
  termination?: { code?: number };
  asi?: Record<string, string[]>;
  faultingThread?: number;
  threads?: { triggered?: boolean; frames?: IpsFrame[] }[];
  lastExceptionBacktrace?: IpsFrame[];
  usedImages?: { name?: string }[];
}

/** The system ends an app that hangs with this code. */
const WATCHDOG = 0x8badf00d;
const NOT_THE_APPS_CODE =
  /^(main$|start$|\$main|static .*\.\$main|Swift runtime failure|__swift_|__debug_|(reabstraction )?thunk |partial apply|outlined |protocol witness|@objc |[-+]\[RCT|RCT[A-Z]|facebook::|specialized (Array|_)|Array\.|_Array)/;

export function troublesInCrashReports(entries: LogEntry[], appId: string): Trouble[] {
  return entries.flatMap(({ message: text, timestamp }) => {
    const report = readIps(text) ?? readText(text);
    if (report.appId !== appId) return [];
    const kind = report.type === 'watchdog' ? 'anr' : 'crash';
    return [troubleOf(kind, causeOf(report), text.split('\n'), timestamp)];
  });
}

/** `isOurs` is asked with the name of a process, and with its id. */
export function troublesInSyslog(entries: LogEntry[], isOurs: (program: string) => boolean, appId = ''): Trouble[] {
  const blocks: { program: string[]; lines: string[]; at: number; read(lines: string[], appId: string): Cause }[] = [];
  let program: string[] = [];
  let open: string[] | undefined;
  for (const { message, timestamp } of entries) {
    // A line without this start goes on from the one before.
    const [, name, pid, rest] = /^.{0,60}?\s([^\s[(]+)(?:\([^)]*\))?\[(\d+)(?::\w+)?\]:? (.*)/s.exec(message) ?? [];
    if (name) program = [name, pid!];
    const text = (rest ?? message).replace(/^(<\w+>: |\(\S+\) |\[\w+(\.\w+)+:\w+\] |flutter: )+/, '');
    const isScript =
      /com\.facebook\.react\.log:/.test(rest ?? '') && /^\W*(Unhandled JS Exception: )?\w*Error\b/.test(text);
    if (/Unhandled [Ee]xception|EXCEPTION CAUGHT BY/.test(text) || isScript) {
      open = [];
      blocks.push({ program, lines: open, at: timestamp, read: isScript ? scriptCause : dartCause });
    } else if (name !== undefined && !/flutter: /.test(rest!)) open = undefined;
    open?.push(...text.replace('Unhandled JS Exception: ', '').split('\n'));
  }
  return blocks
    .filter((block) => block.program.some(isOurs))
    .map(({ lines, at, read }) => troubleOf('error', read(lines, appId), lines, at));
}

function causeOf({ program, type, message, frames }: Report): Cause {
  const script = /Unhandled JS Exception: (.*)/s.exec(message)?.[1];
  if (script) return scriptCause(script.replace(/', reason: .*/s, '').split('\n'));
  const ours = frames.filter(({ image }) => image === program || image === `${program}.debug.dylib`);
  const own = ours.find(({ symbol }) => symbol && !NOT_THE_APPS_CODE.test(symbol));
  // A release build has no symbols. Its outermost frame is `main`, which all crashes share.
  const [bare] = ours.some(({ symbol }) => symbol) ? [] : ours.slice(0, -1);
  const nameless = bare?.offset === undefined ? undefined : { name: `${program}+0x${bare.offset.toString(16)}` };
  const [, name, reason] = /uncaught exception '(.+?)', reason: '(.*?)'?$/m.exec(message) ?? [];
  const failure = frames.map(({ symbol = '' }) => /^Swift runtime failure: (.*)/.exec(symbol)?.[1]).find(Boolean);
  return {
    type: name ?? type,
    message: reason ?? /Fatal error: (.*)/.exec(message)?.[1] ?? failure ?? '',
    frame: own
      ? { name: own.symbol!.replace(/^(specialized |(implicit )?closure #\d+ in )+/, ''), place: own.place }
      : nameless,
  };
}

/** Since iOS 15: a line of JSON, and then the report as JSON. */
function readIps(text: string): Report | undefined {
  const end = text.indexOf('\n');
  let ips: Ips;
  try {
    ips = { ...JSON.parse(text.slice(0, end)), ...JSON.parse(text.slice(end)) };
  } catch {
    return undefined;
  }
  const { exception, exceptionReason: thrown, threads = [], usedImages = [] } = ips;
  const thread = threads.find(({ triggered }) => triggered) ?? threads[ips.faultingThread ?? 0];
  return {
    // Reports of slow starts or of much disk use are kept in the same folder, and have no exception.
    appId: exception && (ips.bundleInfo?.CFBundleIdentifier ?? ips.bundleID),
    program: ips.procName ?? ips.app_name,
    type: ips.termination?.code === WATCHDOG ? 'watchdog' : (exception?.type ?? 'crash'),
    message: [
      thrown && `uncaught exception '${thrown.name}', reason: '${thrown.composed_message}'`,
      ...Object.values(ips.asi ?? {}).flat(),
    ].join('\n'),
    frames: (ips.lastExceptionBacktrace ?? thread?.frames ?? []).map(
      ({ imageIndex = -1, imageOffset, symbol, sourceFile, sourceLine }) => ({
        image: usedImages[imageIndex]?.name ?? '',
        symbol,
        offset: imageOffset,
        place: sourceFile && sourceLine ? `${sourceFile.replace(/.*\//, '')}:${sourceLine}` : undefined,
      }),
    ),
  };
}

function readText(text: string): Report {
  const field = (name: string) => new RegExp(`^${name}:\\s+(.*?)(?: [[(].*)?\\r?$`, 'm').exec(text)?.[1];
  const stackAfter = (heading: RegExp) => text.split(heading)[1]?.split(/\r?\n\r?\n/)[0];
  const frames = [/^Last Exception Backtrace:/m, /^Thread \d+ Crashed.*/m].flatMap((heading) =>
    [
      ...(stackAfter(heading) ?? '').matchAll(/^\d+\s+(.+?)\s+0x[\da-f]+ (.+?)(?: \+ (\d+))?(?: \((\S+:\d+)\))?\r?$/gm),
    ].map(([, image, symbol, offset, place]) =>
      /^0x/.test(symbol!) ? { image: image!, offset: Number(offset) } : { image: image!, symbol, place },
    ),
  );
  return {
    appId: field('Exception Type') && field('Identifier'),
    program: field('Process'),
    type: /8badf00d/i.test(text) ? 'watchdog' : (field('Exception Type') ?? 'crash'),
    message: stackAfter(/^Application Specific Information:/m) ?? '',
    frames,
  };
}
