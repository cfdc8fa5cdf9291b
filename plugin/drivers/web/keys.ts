// Keys as people spell them, by the names that Playwright knows.

const NAMES = `Alt ArrowDown ArrowLeft ArrowRight ArrowUp Backspace Control ControlOrMeta Delete End Enter Escape Home
  Insert Meta PageDown PageUp Shift Space Tab`.split(/\s+/);

const SPELLINGS = new Map([
  ...NAMES.map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries({ ctrl: 'Control', cmd: 'Meta', esc: 'Escape', return: 'Enter', del: 'Delete' }),
  ...Object.entries({ up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' }),
]);

/** `ctrl + a` is `Control+a`. */
export function keyName(keys: string): string {
  return keys.replace(/(?<=\w) *\+ *(?=\S)/g, '+').replace(/\w+/g, (key) => SPELLINGS.get(key.toLowerCase()) ?? key);
}
