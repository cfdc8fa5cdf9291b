// Finds one app's crashes, ANRs, and Dart and React Native errors in logcat, where many programs write at once.
import { messagePattern } from '../../../evidence/signature';
import { escapePattern } from '../../../format/pattern';
import { dartCause, javaCause, scriptCause } from './stacks';
import { troubleOf, type Cause, type LogEntry, type Trouble } from './trouble';

interface Line {
  pid: string;
  thread?: string;
  level: string;
  tag: string;
  text: string;
  at: number;
}

/** The default `threadtime`, perhaps with a uid; and `brief` and `time`. */
const THREADTIME =
  /^(?:[\d-]+ [\d:.]+|[\d.]+)(?:\s+\w+)??\s+(?<pid>\d+)\s+(?<thread>\d+) (?<level>[A-Z]) (?<tag>.*?)\s*:(?: (?<text>.*)|$)/;
const BRIEF = /^(?:[\d-]+ [\d:.]+ )?(?<level>[A-Z])\/(?<tag>.*?)\s*\(\s*(?<pid>\d+)\):(?: (?<text>.*)|$)/;
const STARTS =
  /^FATAL EXCEPTION|^ANR in |^\*\*\* \*\*\* |Unhandled [Ee]xception|EXCEPTION CAUGHT BY|^Another exception was thrown/;
const SCRIPT_ERROR = /^\W*((Warning: )?\w*Error\b|Invariant Violation|Uncaught)/;
/** Libraries that an app ships, and did not write. */
const NATIVE_FRAMEWORK = /^lib(c\+\+_shared|flutter|hermes|jsc|jsi|fbjni|folly|glog|react|yoga|crashlytics|sentry)/;
/** The last cause comes after all the others' frames. */
const MOST_LINES = 5000;

export function troublesInLogcat(entries: LogEntry[], appId: string): Trouble[] {
  const lines = entries.flatMap(readLine);
  // An app's other processes are named `app:remote`.
  const app = `${escapePattern(appId)}(?::[\\w.]+)?(?![\\w.])`;
  const started = new RegExp(`Start proc (\\d+):${app}|Start proc ${app}.* pid=(\\d+)|^Process: ${app}, PID: (\\d+)`);
  const pids = new Set(lines.flatMap(({ text }) => started.exec(text)?.slice(1).find(Boolean) ?? []));
  const names = (pattern: string, texts: string[]) => texts.some((text) => new RegExp(pattern).test(text));

  const troubles = blocksIn(lines).flatMap((block) => {
    const [{ pid, tag, text: first, at }] = block as [Line];
    const texts = block.map(({ text }) => text);
    const found = (kind: Trouble['kind'], cause: Cause) => [troubleOf(kind, cause, texts, at)];
    if (first.startsWith('FATAL EXCEPTION')) {
      const stack = texts.slice(1).filter((text) => !/^(Process|PID): /.test(text));
      return names(`^Process: ${app}`, texts) || pids.has(pid) ? found('crash', javaCause(stack, appId)) : [];
    }
    if (names(`^ANR in ${app}`, [first])) return found('anr', anrCause(texts));
    if (tag === 'DEBUG') return names(`>>> ${app} <<<`, texts) ? found('crash', nativeCause(texts)) : [];
    if (!pids.has(pid)) return [];
    if (tag === 'flutter') return found('error', dartCause(texts, appId));
    return tag === 'ReactNativeJS' ? found('error', scriptCause(texts)) : [];
  });
  // The tombstone follows later, and some devices write none.
  const buried = new Set(lines.map(({ tag, text }) => tag === 'DEBUG' && /^pid: (\d+),/.exec(text)?.[1]));
  const signals = lines.filter(({ pid, text }) => isSignal(text) && pids.has(pid) && !buried.has(pid));
  const unexplained = signals.map(({ text, at }) => troubleOf('crash', nativeCause([text]), [text], at));
  return [...troubles, ...unexplained].sort((a, b) => a.at - b.at);
}

/** The first word of a native crash, which says nothing of its place. */
export function isSignal(text: string): boolean {
  return text.startsWith('Fatal signal');
}

/** All that the system says of an app that exits, or is killed, with no report. */
export function tellsOfDeath(entries: LogEntry[], appId: string): boolean {
  return entries.some(({ message }) => message.includes(`Process ${appId} (pid `) && message.includes('has died'));
}

/** Whether a line may matter here, so that the rest of a noisy log need not be kept. */
export function mayMatter({ message }: LogEntry): boolean {
  return /AndroidRuntime|Start proc|has died|[EF][ /]ActivityManager|DEBUG|Fatal signal|flutter|ReactNativeJS/.test(
    message,
  );
}

function readLine({ message, timestamp }: LogEntry): Line[] {
  const parts = (THREADTIME.exec(message.replace(/^\s+|\r$/g, '')) ?? BRIEF.exec(message.trimEnd()))?.groups;
  return parts ? [{ ...(parts as Omit<Line, 'at'>), text: parts.text ?? '', at: timestamp }] : [];
}

/** The lines of one thread and tag, from each line that starts a report. */
function blocksIn(lines: Line[]): Line[][] {
  const blocks: Line[][] = [];
  const open = new Map<string, Line[]>();
  for (const line of lines) {
    const key = `${line.pid} ${line.thread} ${line.tag} ${line.level}`;
    if (startsReport(line)) {
      open.set(key, []);
      blocks.push(open.get(key)!);
    }
    if ((open.get(key)?.length ?? Infinity) < MOST_LINES) open.get(key)!.push(line);
  }
  return blocks;
}

function startsReport({ tag, level, text }: Line): boolean {
  if (tag !== 'ReactNativeJS') return STARTS.test(text);
  return text.startsWith('Possible Unhandled Promise') || (level === 'E' && SCRIPT_ERROR.test(text));
}

function anrCause(lines: string[]): Cause {
  const activity = /\(\S+\/(?:\S*\.)?(\w+)\)/.exec(lines[0]!)?.[1];
  const reason = lines.find((line) => line.startsWith('Reason: '))?.slice('Reason: '.length) ?? '';
  const message = messagePattern(reason.replace(/ [({].*/, ''));
  return { type: 'ANR', message, frame: activity ? { name: activity } : undefined };
}

function nativeCause(lines: string[]): Cause {
  const text = lines.join('\n');
  const frames = lines.flatMap((line) => {
    // An app's own code lies under /data; a library that is still inside its APK is named after a `!`.
    const [, offset, library, symbol] =
      /#\d+ pc 0*(\w+)\s+\/data\/\S*?([^/!\s]+)(?: \(offset \w+\))?(?: \((?!BuildId)(.+?)(?:\+\d+)?\)(?: |$)|\s|$)/.exec(
        line,
      ) ?? [];
    if (!library || NATIVE_FRAMEWORK.test(library)) return [];
    return [{ name: symbol ?? `${library}+0x${offset}`, place: symbol && library }];
  });
  return {
    type: /signal \d+ \((\w+)\)/.exec(text)?.[1] ?? 'native crash',
    message: /^Abort message: '(.*?)'?$/m.exec(text)?.[1] ?? /^Cause: (.*)/m.exec(text)?.[1] ?? '',
    frame: frames[0],
  };
}
