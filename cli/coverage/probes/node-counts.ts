// V8's counts for the Node process that loads this. On its own thread the inspector answers at once, even during `exit`.
import fs from 'node:fs';
import { Session, type Debugger, type Profiler } from 'node:inspector';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { mayBeOwn, saveScript, type Script, type Take } from './takes';

export class NodeCounts {
  private readonly session = new Session();
  private readonly ids = new Map<string, string>();
  private readonly ranBefore = new Set<string>();
  private startsChildren = false;

  constructor(private readonly folder: string) {
    this.session.connect();
    post(this.session, 'Profiler.enable');
    post(this.session, 'Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  }

  /** `isNew` where a function has run for the first time. */
  take(): Pick<Take, 'scripts' | 'isPartial'> & { isNew: boolean } {
    const { result } = post<Profiler.TakePreciseCoverageReturnType>(this.session, 'Profiler.takePreciseCoverage');
    const own = result.filter(({ url }) => mayBeOwn(url) && !asUrl(url).startsWith(OURS));
    const unread = new Set(own.map(({ scriptId }) => scriptId).filter((scriptId) => !this.ids.has(scriptId)));
    if (unread.size > 0) this.readScripts(unread);
    const known = this.ranBefore.size;
    for (const { scriptId, functions } of own)
      for (const { ranges } of functions)
        if (ranges[0]!.count) this.ranBefore.add(`${scriptId} ${ranges[0]!.startOffset}`);
    // A child that is given an environment of its own has no probe.
    const spawning = result.find(({ url }) => url === 'node:child_process')?.functions;
    this.startsChildren ||= !!spawning?.some(
      ({ functionName, ranges }) => /^spawn/.test(functionName) && ranges[0]!.count,
    );
    return {
      scripts: own.flatMap(({ scriptId, functions }) =>
        this.ids.has(scriptId) ? { id: this.ids.get(scriptId)!, functions } : [],
      ),
      isPartial: this.startsChildren && this.ids.size > 0,
      isNew: this.ranBefore.size > known,
    };
  }

  // The text as it ran, which a loader may have compiled from TypeScript.
  private readScripts(wanted: Set<string>): void {
    withScripts(this.session, (parsed) => {
      for (const { scriptId, url, sourceMapURL } of parsed.filter((one) => wanted.has(one.scriptId))) {
        const source = post<Debugger.GetScriptSourceReturnType>(this.session, 'Debugger.getScriptSource', { scriptId });
        const script = { url: asUrl(url), text: source.scriptSource, map: mapOf(asUrl(url), sourceMapURL) };
        this.ids.set(scriptId, saveScript(this.folder, script));
      }
    });
  }
}

const OURS = pathToFileURL(path.join(__dirname, '../../../')).href;

/** The files that this process has loaded. */
export function loadedFiles(): string[] {
  const session = new Session();
  session.connect();
  const urls = withScripts(session, (parsed) => parsed.map(({ url }) => asUrl(url)));
  // V8 forgets a CommonJS module that holds no function.
  const files = [
    ...urls.filter((url) => url.startsWith('file:///')).map((url) => fileURLToPath(url)),
    ...Object.keys(require.cache),
  ];
  return [...new Set(files)].filter(mayBeOwn);
}

function withScripts<T>(session: Session, use: (parsed: Debugger.ScriptParsedEventDataType[]) => T): T {
  const parsed: Debugger.ScriptParsedEventDataType[] = [];
  session.on('Debugger.scriptParsed', ({ params }) => parsed.push(params));
  post(session, 'Debugger.enable');
  try {
    return use(parsed);
  } finally {
    post(session.removeAllListeners(), 'Debugger.disable');
  }
}

/** A map in a file is read now: the build that holds it may be gone later. An inline one is in the script's text. */
function mapOf(url: string, mapUrl: string | undefined): Script['map'] {
  const place = mapUrl && URL.canParse(mapUrl, url) ? new URL(mapUrl, url) : undefined;
  if (place?.protocol !== 'file:' || !fs.existsSync(place)) return undefined;
  return { text: fs.readFileSync(place, 'utf8'), url: place.href };
}

function asUrl(name: string): string {
  return path.isAbsolute(name) ? pathToFileURL(name).href : name;
}

function post<T>(session: Session, method: string, params?: object): T {
  let answer: { error: Error | null; result: unknown } | undefined;
  session.post(method, params, (error, result) => (answer = { error, result }));
  if (answer!.error) throw answer!.error;
  return answer!.result as T;
}
