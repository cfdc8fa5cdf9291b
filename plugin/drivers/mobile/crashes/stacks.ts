// The root cause in a Java, Dart or JavaScript stack, and the nearest frame that is the app's own.
import type { Cause } from './trouble';

const JAVA_FRAMEWORK =
  /^(javax?|kotlinx?|androidx?|dalvik|libcore|sun|jdk|okhttp3|okio|retrofit2|dagger|expo|io\.(flutter|reactivex)|com\.(android|google\.(android\.(material|gms)|gson|common|firebase)|facebook|squareup|swmansion)|org\.(json|chromium|apache|koin))\./;
const DART_FRAMEWORK = /^(dart:|package:(flutter\w*|provider|riverpod|bloc|go_router|get|dio|http|stack_trace)\/)/;
const SCRIPT_FRAMEWORK =
  /^(anonymous|<unknown>|apply|call|map|forEach|value|[\w$]{1,2}|invokeGuardedCallback\w*|renderWithHooks|beginWork.*|performUnitOfWork|workLoop\w*|commit[A-Z]\w+|executeDispatch\w*|batchedUpdates.*|callFunction\w*|__\w+|_perform\w+|_receiveSignal|metroRequire|\w*[lL]oadModule\w*|tryCall\w+)$/;

export function javaCause(lines: string[], appId: string): Cause {
  // What `Suppressed:` indents is another exception's story.
  const starts = [0, ...lines.flatMap((line, index) => (line.startsWith('Caused by: ') ? [index] : []))];
  const blocks = starts.map((start, index) => lines.slice(start, starts[index + 1])).reverse();
  const script = blocks.find(([first]) => /JavascriptException: /.test(first ?? ''));
  if (script) return scriptCause([script[0]!.replace(/.*?JavascriptException: /, ''), ...script.slice(1)]);

  const [, type = 'Exception', message = ''] = /^(?:Caused by: )?([\w.$]+)(?:: ?(.*))?/.exec(blocks[0]![0] ?? '') ?? [];
  const frames = blocks.flat().flatMap((line) => {
    const [, name, place] = /^\s*at (?:\S+\/)?([\w.$<>-]+)\((.*)\)/.exec(line) ?? [];
    return name && !/\$\$ExternalSynthetic|\.\$r8\$/.test(name) ? [{ name, place }] : [];
  });
  const maker = appId.split('.').slice(0, 2).join('.');
  const own =
    frames.find(({ name }) => name.startsWith(`${appId}.`)) ??
    frames.find(({ name }) => name.startsWith(`${maker}.`) && !JAVA_FRAMEWORK.test(name)) ??
    frames.find(({ name }) => !JAVA_FRAMEWORK.test(name));
  const short = own && { name: own.name.split('.').slice(-2).join('.'), place: own.place };
  return { type: type.replace(/.*\./, ''), message, frame: short };
}

/** From "Unhandled Exception:" or "EXCEPTION CAUGHT BY" on. */
export function dartCause(lines: string[]): Cause {
  const caught = lines.findIndex((line) => /^The following \w+ was thrown/.test(line));
  const text = lines.slice(Math.max(0, caught)).join('\n');
  const first =
    caught >= 0
      ? `${/following (\w+)/.exec(text)![1]}: ${/:\n(.*)/.exec(text)?.[1] ?? ''}`
      : (/(?:Unhandled Exception|Another exception was thrown):\s*(.*)/.exec(text)?.[1] ?? lines[0] ?? '');
  const frames = lines.flatMap((line) => {
    const [, name, place] = /#\d+\s+(.+?) \((.*)\)/.exec(line) ?? [];
    return name && place && !DART_FRAMEWORK.test(place)
      ? [{ name: name.replaceAll('.<anonymous closure>', ''), place: place.replace(/.*\//, '') }]
      : [];
  });
  return { ...typed(first, 'Dart error'), frame: frames[0] };
}

export function scriptCause([first = '', ...rest]: string[]): Cause {
  const frames = rest.flatMap((line) => {
    const [, name] =
      /^\s*at ([\w$.]+) \(/.exec(line) ?? /^\s*([\w$.]+)@/.exec(line) ?? /^\s+in ([A-Z]\w+)/.exec(line) ?? [];
    const isOurs = name && !SCRIPT_FRAMEWORK.test(name) && !/^(com\.|android\.|java\.|RCT|RNC|Unknown)/.test(name);
    return isOurs && !line.includes('node_modules') ? [{ name }] : [];
  });
  const message = first.replace(/^['[{ ]+|(, js engine: \w+)?(, stack:)?['\]]*$/g, '');
  return { ...typed(message, 'JavaScript error'), frame: frames[0] };
}

function typed(text: string, otherwise: string): Cause {
  const [, type, message = ''] = /^(\w*(?:Error|Exception)|Bad state)\b(?: \(\w+\))?:? ?(.*)/.exec(text) ?? [];
  return type ? { type, message } : { type: otherwise, message: text };
}
