// A walk of `provewright explore`: in words, and as a picture of its screens.
import type { Exploration } from '../classification-schema';
import { markup, type Markup } from './markup';
import { plainLine, plural } from './shared';

export const GRAPH_FILE = 'screens.svg';

const MOST_SCREENS = 150;
const BOX = { width: 190, height: 42, across: 250, down: 54, margin: 10 };
const LONGEST_LABEL = 26;

export function describeWalk({ steps, screens, device, seed }: Exploration): string {
  return `${plural(steps, 'step')} over ${plural(screens.length, 'screen')} on ${device}${seed === undefined ? '' : `, with seed ${seed}`}.`;
}

export function renderExploration(exploration: Exploration): Markup {
  const picture = Buffer.from(drawScreens(exploration)).toString('base64');
  return markup`<section><h2>The walk</h2><p>${describeWalk(exploration)}</p>
<ul>${exploration.next.map((line) => markup`<li>${line}</li>`)}</ul>
<img alt="The screens that were seen" style="max-width: 100%" src="data:image/svg+xml;base64,${picture}"></section>`;
}

/** A column for each depth. Only the edges that lead deeper are drawn: a menu would join every screen to every other. */
export function drawScreens({ screens, edges }: Exploration): string {
  const rows: number[] = [];
  const boxes = screens.slice(0, MOST_SCREENS).map((screen) => {
    const row = (rows[screen.depth] = (rows[screen.depth] ?? 0) + 1) - 1;
    return { ...screen, x: BOX.margin + screen.depth * BOX.across, y: BOX.margin + row * BOX.down };
  });
  const lines = edges.map(({ from, to }) => {
    const [start, end] = [boxes[from], boxes[to]];
    const middle = BOX.height / 2;
    return (
      start &&
      end &&
      end.depth === start.depth + 1 &&
      markup`<line x1="${start.x + BOX.width}" y1="${start.y + middle}" x2="${end.x}" y2="${end.y + middle}" stroke="#8c959f"/>`
    );
  });
  const label = (text: string) => [...plainLine(text).replace(/[\p{Cs}\p{Cn}]/gu, '')].slice(0, LONGEST_LABEL).join('');
  const shapes = boxes.map(({ x, y, title, path, findings }) => {
    const [fill, stroke] = findings > 0 ? ['#ffebe9', '#cf222e'] : ['#f6f8fa', '#8c959f'];
    return markup`<g transform="translate(${x} ${y})"><rect width="${BOX.width}" height="${BOX.height}" rx="6" fill="${fill}" stroke="${stroke}"/>
<text x="8" y="17" font-weight="bold">${label(findings > 0 ? `(${findings}) ${title}` : title)}</text><text x="8" y="33">${label(path)}</text></g>`;
  });
  const width = Math.max(0, ...boxes.map(({ x }) => x)) + BOX.width + BOX.margin;
  const height = Math.max(0, ...boxes.map(({ y }) => y)) + BOX.height + BOX.margin;
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>${lines}${shapes}</svg>
`.source;
}
