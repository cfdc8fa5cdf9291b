// The environment that a case's programs get, and which of its values are secret.
import picomatch from 'picomatch';

type Variables = Record<string, string | undefined>;

/** What the system and the runners need in order to find themselves. */
const BASICS = new Set(
  `PATH HOME USER LOGNAME TMPDIR LANG LC_ALL LC_CTYPE XDG_CACHE_HOME
  SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT TEMP TMP USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES
  GOROOT GOPATH GOCACHE GOMODCACHE CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN PYENV_ROOT PYENV_VERSION VIRTUAL_ENV
  VOLTA_HOME ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR DEVELOPER_DIR SDKROOT JAVA_HOME`.split(/\s+/),
);
const SECRET_NAME = /token|secret|passw|pass$|credential|private|cookie|(^|_)(api)?(key|auth|dsn|pat)(_|$)/i;
const PASSWORD_IN_URL = /:\/\/[^/\s:@]*:([^/\s@]+)@/;
/** Shorter values are switches such as `true`, and would be masked all over the output. */
const SHORTEST_SECRET = 6;

/** An entry of `allowlist` is a name, in which `*` stands for any characters. */
export function minimalEnvironment(allowlist: readonly string[], from: Variables = process.env): Variables {
  const isAllowed = picomatch([...allowlist], { nocase: process.platform === 'win32', nonegate: true });
  const names = Object.keys(from).filter((name) => BASICS.has(name.toUpperCase()) || isAllowed(name));
  return Object.fromEntries(names.map((name) => [name, from[name]]));
}

/** The values that are passwords or tokens, going by their names and forms. */
export function likelySecrets(variables: Variables): string[] {
  return Object.entries(variables).flatMap(([name, value = '']) => [
    ...(SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET ? [value] : []),
    ...(PASSWORD_IN_URL.exec(value)?.slice(1) ?? []),
  ]);
}
