// What an id or a test id says of an element's past.
import type { ElementLook, Survey } from './survey';

/** The last green run had an element with this very id beside the step's own, so it is that one, whatever it shows. */
export function wasAnother(look: ElementLook, { elements, chosen }: Survey): boolean {
  const isSame = (old?: ElementLook) =>
    (look.testId !== undefined && old?.testId === look.testId) || (look.id !== undefined && old?.id === look.id);
  // A test id may stand on every row of a list.
  return elements.filter(isSame).length === 1 && !isSame(elements[chosen ?? -1]);
}
