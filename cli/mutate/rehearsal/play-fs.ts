// `fs` as a rehearsed program sees it: the real one, with its own standard streams, and no write outside its folder.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isInside } from '../../../plugin/files';
import { inertCopy, type Members } from './inert';
import type { Take } from './take';

type Call = (...args: unknown[]) => unknown;

const READS = /^(access|close|createReadStream|exists|[fl]?stat|statfs|glob|opendir|read(v|dir|link|File)?|realpath)$/;
const WRITES =
  /^(appendFile|f?chmod|createWriteStream|f(data)?sync|f?truncate|mkdir|mkdtemp|rm(dir)?|unlink|f?utimes|write(v|File)?)$/;
const AS_THEY_ARE = /^(constants|Stats|Dirent)$/;

export function playFs(take: Take, stdin: () => number): Members {
  function play(real: object, key: string): unknown {
    const member = (real as Members)[key];
    const verb = key.replace(/Sync$/, '');
    if (AS_THEY_ARE.test(key)) return member;
    if (key === 'promises') return inertCopy(take, 'fs.promises', fs.promises, (name) => play(fs.promises, name));
    if (!READS.test(verb) && !WRITES.test(verb) && !/^(open|rename|copyFile|cp)$/.test(verb)) return undefined;
    return new Proxy(member as Call, { apply: (original, _, args: unknown[]) => call(original, key, args) });
  }

  function call(original: Call, key: string, args: unknown[]): unknown {
    take.throwIfOver();
    const verb = key.replace(/Sync$/, '');
    const [first, second] = args;
    const isPrint = (first === 1 || first === 2) && /^(write|writeFile|appendFile)Sync$/.test(key);
    const bytes = isPrint && bytesOf(key, args.slice(1));
    if (bytes) {
      take.print(first, bytes);
      return key === 'writeSync' ? bytes.length : undefined;
    }
    if (first === 0 || first === '/dev/stdin') {
      const descriptor = stdin();
      args[0] = first === 0 ? descriptor : take.request.stdinFile;
    }
    const isSpecial = args[0] === 1 || args[0] === 2 || /^\/(dev\/(?!null$|u?random$)|proc\/)/.test(String(args[0]));
    if (isSpecial || Number((second as { fd?: number } | undefined)?.fd) <= 2)
      take.giveUp(`it uses fs.${key} on a device`);

    const written = writtenBy(verb, args);
    if (written.some((file) => typeof file !== 'number' && !isInside(take.request.cwd, pathOf(file)))) {
      take.giveUp("it writes outside the case's folder");
    }
    return written.length === 0 || key !== verb ? original(...args) : countInFlight(original, verb, args);
  }

  function countInFlight(original: Call, verb: string, args: unknown[]): unknown {
    const done = () => void take.writesInFlight--;
    const callback = args.at(-1);
    if (typeof callback === 'function') {
      args[args.length - 1] = (...results: unknown[]) => {
        done();
        (callback as Call)(...results);
      };
    }
    const result = original(...args);
    take.writesInFlight++;
    if (result instanceof fs.WriteStream) return result.once('finish', done);
    if (!(result instanceof Promise)) return result;
    if (verb !== 'open') return result.finally(done);
    return result.then((handle: NodeJS.EventEmitter) => handle.once('close', done));
  }

  return inertCopy(take, 'fs', fs, (key) => play(fs, key));
}

function writtenBy(verb: string, [first, second]: unknown[]): unknown[] {
  if (verb === 'rename') return [first, second];
  if (verb === 'copyFile' || verb === 'cp') return [second];
  const opensToWrite = verb === 'open' && second !== undefined && second !== 'r' && typeof second !== 'function';
  return opensToWrite || WRITES.test(verb) ? [first] : [];
}

/** Undefined for the rarer ways to say what is written. */
function bytesOf(key: string, [data, ...more]: unknown[]): Buffer | undefined {
  const isBytes = data instanceof Buffer;
  if ((isBytes || typeof data === 'string') && more.every((one) => /^utf-?8$/.test(`${one}`)))
    return Buffer.from(data as string);
  if (!isBytes || key !== 'writeSync' || more.length > 2 || !more.every(Number.isInteger)) return undefined;
  const [start = 0, length = data.length - start] = more as number[];
  return start >= 0 && length >= 0 && start + length <= data.length ? data.subarray(start, start + length) : undefined;
}

function pathOf(file: unknown): string {
  return file instanceof URL ? fileURLToPath(file) : path.resolve(String(file));
}
