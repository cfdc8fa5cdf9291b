// The JSON objects in what a program printed: one document, or one a line among other text.

export function jsonObjects<T extends object>(text: string): Partial<T>[] {
  // A warning may come before a document that spans several lines.
  const document = parse<T>(text.slice(Math.max(0, text.search(/^[[{]/m))));
  return document.length > 0 ? document : text.split('\n').flatMap((line) => parse<T>(line));
}

function parse<T>(text: string): Partial<T>[] {
  if (!/^\s*[[{]/.test(text)) return [];
  try {
    return [JSON.parse(text) as unknown].flat().filter((one): one is Partial<T> => typeof one === 'object' && !!one);
  } catch {
    return [];
  }
}
