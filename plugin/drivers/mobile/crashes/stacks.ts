// The root cause in a Java, Dart or JavaScript stack, and the nearest frame that is the app's own.
import type { Cause } from './trouble';

const JAVA_FRAMEWORK =
  /^(javax?|kotlinx?|androidx?|dalvik|libcore|sun|jdk|okhttp3|okio|retrofit2|dagger|expo|j\$|_COROUTINE|io\.(flutter|reactivex|ktor)|com\.(android|google\.(android|gson|common|firebase)|facebook|squareup|swmansion|bumptech|fasterxml)|org\.(json|chromium|apache|koin|jetbrains))\./;
const DART_FRAMEWORK =
  /^(dart:|package:((flutter_|hooks_)?(riverpod|bloc|hooks|mobx|redux)|flutter|provider|go_router|get(_it)?|dio|http|stack_trace|collection|intl|(firebase|cloud|sqflite)\w*)\/)/;
const SCRIPT_FRAMEWORK =
  /^(anonymous|<unknown>|apply|call|map|forEach|value|[\w$]{1,2}|invokeGuardedCallback\w*|renderWithHooks|beginWork.*|performUnitOfWork|workLoop\w*|commit[A-Z]\w+|executeDispatch\w*|batchedUpdates.*|callFunction\w*|__\w+|_perform\w+|_receiveSignal|metroRequire|\w*[lL]oadModule\w*|tryCall\w+|_next|asyncGeneratorStep|(Scroll|SafeArea)?View|Text|Pressable|Touchable\w+)$/;

export function javaCause(lines: string[], appId: string): Cause {
  // What `Suppressed:` indents is another exception's story.
  const starts = [0, ...lines.flatMap((line, index) => (line.startsWith('Caused by: ') ? [index] : []))];
  const blocks = starts.map((start, index) => lines.slice(start, starts[index + 1])).reverse();
  const script = blocks.find(([first]) => /JavascriptException: /.test(first ?? ''));
  if (script) return scriptCause([script[0]!.replace(/.*?JavascriptException: /, ''), ...script.slice(1)]);

  const [, type = 'Exception', message = ''] = /^(?:Caused by: )?([\w.$]+)(?:: ?(.*))?/.exec(blocks[0]![0] ?? '') ?? [];
  const frames = blocks.flatMap((block) => {
    const aside = block.findIndex((line) => /^\s+Suppressed: /.test(line));
    return block.slice(0, aside < 0 ? undefined : aside).flatMap((line) => {
      const [, name, place] = /^\s*at (?:\S+\/)?([^\s(]+)\((.*)\)/.exec(line) ?? [];
      return name && !/\$\$ExternalSynthetic|\.\$r8\$/.test(name) ? [{ name, place }] : [];
    });
  });
  // An app's modules often share only the start of its id.
  const maker = appId.split('.').slice(0, 2).join('.');
  const isMakers = (name: string) => name.startsWith(`${maker}.`) && !JAVA_FRAMEWORK.test(name);
  const own =
    frames.find(({ name }) => name.startsWith(`${appId}.`) || isMakers(name)) ??
    frames.find(({ name }) => !JAVA_FRAMEWORK.test(name));
  const short = own && { name: own.name.split('.').slice(-2).join('.'), place: own.place };
  return { type: type.replace(/.*\./, ''), message, frame: short };
}

/** From "Unhandled Exception:" or "EXCEPTION CAUGHT BY" on. */
export function dartCause(lines: string[], appId: string): Cause {
  const text = lines.join('\n');
  // Flutter wraps its lines, also after a colon within the brackets that describe a widget.
  const caught = /^The following (\w+) was thrown(?:[^(]*?|.*?\)\W*?):\n([^\n]*)/ms.exec(text);
  const first = caught
    ? `${caught[1]!.replace(/^[a-z]\w*/, 'FlutterError')}: ${caught[2]}`
    : (/(?:Unhandled Exception|Another exception was thrown):\s*(.*)/i.exec(text)?.[1] ?? lines[0] ?? '');
  const frames = [...text.matchAll(/#\d+ +(\S.*?)\s\(([a-z]+:.*)\)/g)].map(([, name, uri]) => ({
    name: name!,
    uri: uri!,
  }));
  // A new project's id ends in the name of its package.
  const plain = (name = '') => name.replaceAll('_', '').toLowerCase();
  const own =
    frames.find(({ uri }) =>
      appId
        .split('.')
        .map(plain)
        .includes(plain(/^package:(?!flutter\/)(\w+)/.exec(uri)?.[1] ?? uri)),
    ) ?? frames.find(({ uri }) => !DART_FRAMEWORK.test(uri));
  const frame = own && { name: own.name.replaceAll('.<anonymous closure>', ''), place: own.uri.replace(/.*\//, '') };
  return { ...typed(first, 'Dart error'), frame };
}

export function scriptCause(lines: string[]): Cause {
  // A logged object has its stack in one quoted line, and a rejection has its error on the second.
  const [first = '', ...rest] = lines
    .flatMap((line) => line.split('\\n'))
    .filter((line, index, all) => !(index === 0 && all[1] && line.startsWith('Possible Unhandled')));
  const frames = rest.flatMap((line) => {
    const [, name] =
      /^\s*at ([\w$.]+) \(/.exec(line) ?? /^\s*([\w$.]+)@/.exec(line) ?? /^\s+in ([A-Z]\w+)/.exec(line) ?? [];
    const isOurs = name && !SCRIPT_FRAMEWORK.test(name) && !/^(com\.|android\.|java\.|RCT|RNC|Unknown)/.test(name);
    return isOurs && !line.includes('node_modules') ? [{ name }] : [];
  });
  const message = first.replace(/^['[{ ]+|^Warning: |(, js engine: \w+)?(, stack:)?['\]]*$/g, '');
  return { ...typed(message, 'JavaScript error'), frame: frames[0] };
}

function typed(text: string, otherwise: string): Cause {
  const [, type, message = ''] = /^(\w*(?:Error|Exception)|Bad state)\b(?: \(\w+\))?:? ?(.*)/.exec(text) ?? [];
  return type ? { type, message } : { type: otherwise, message: text };
}
