// The keys that a phone has, as each of its drivers spells them.

/** Android's key code, what iOS types, and WebDriver's character for a web page. */
export const KEYS: Record<string, { android: number; ios?: string; web: string }> = {
  Enter: { android: 66, ios: '\n', web: '\uE007' },
  Backspace: { android: 67, ios: '\b', web: '\uE003' },
  Tab: { android: 61, ios: '\t', web: '\uE004' },
  Space: { android: 62, ios: ' ', web: ' ' },
  Escape: { android: 111, web: '\uE00C' },
  Delete: { android: 112, web: '\uE017' },
  Home: { android: 122, web: '\uE011' },
  End: { android: 123, web: '\uE010' },
  ArrowUp: { android: 19, web: '\uE013' },
  ArrowDown: { android: 20, web: '\uE015' },
  ArrowLeft: { android: 21, web: '\uE012' },
  ArrowRight: { android: 22, web: '\uE014' },
};

export function keysOn(platform: 'android' | 'ios'): string[] {
  return Object.keys(KEYS).filter((name) => KEYS[name]![platform] !== undefined);
}
