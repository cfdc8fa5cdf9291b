// A page source as plain elements.
import { Parser } from 'htmlparser2';
import { StepError } from '../../../steps/step-error';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
}

const MOST_ELEMENTS = 20_000;
const DEEPEST = 500;

export function parseXml(xml: string): XmlElement {
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [] }];
  let count = 0;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++count > MOST_ELEMENTS || open.length > DEEPEST)
          throw new StepError('thrown', `the screen has more than ${MOST_ELEMENTS} elements, or ${DEEPEST} levels`);
        const element = { name, attributes, children: [] };
        open.at(-1)!.children.push(element);
        open.push(element);
      },
      onclosetag: () => void open.pop(),
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return open[0]!.children[0] ?? open[0]!;
}
