// HTML in which every value is text unless it was itself made here.
import escapeHtml from 'escape-html';

export class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | false | null | undefined | Content[];

export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...values.map(render)));
}

function render(content: Content): string {
  if (Array.isArray(content)) return content.map(render).join('');
  if (content instanceof Markup) return content.source;
  return content === false || content === null || content === undefined ? '' : escapeHtml(String(content));
}
