// For a suite that has only the reporter: evidence from the page snapshot in Playwright's error-context.md.
import type { Evidence, TargetState } from '../plugin/evidence/evidence';
import type { Target } from '../plugin/format/target';
import { decide } from '../plugin/match/decide';
import { kindOfRole } from '../plugin/match/kinds';
import { describeLook, isInside, type ElementLook } from '../plugin/match/survey';

const NODE = /^( *)- '?([a-z]+)(?: "((?:[^"\\]|\\.)*)")?((?: \[[^\]]*\])*)'?(?::(?: (.*))?)?$/;

const MOST_LINES = 2000;

export function evidenceFromSnapshot(
  errorContext: string,
  target: Target | undefined,
  isAction: boolean,
): Evidence | undefined {
  const snapshot = [...errorContext.split('\n# Test source\n')[0]!.matchAll(/^```yaml\n([^]*?)^```$/gm)].at(-1)?.[1];
  if (snapshot === undefined) return undefined;
  const elements = readElements(snapshot);
  const words = (look: ElementLook) => look.name ?? look.text ?? '';
  const page = {
    path: '',
    title: '',
    server: '',
    text: elements.map(words).join(' ').trim().slice(0, 600),
    blank: elements.every((look) => look.role === 'text' && !words(look)),
    asksForPassword: elements.some((look) => look.role === 'textbox' && /password/i.test(words(look))),
    messages: elements
      .filter(({ role }) => /^(alert|status|heading)$/.test(role))
      .map(words)
      .slice(0, 8),
    controls: elements
      .filter(({ role }) => kindOfRole(role) !== 'content')
      .slice(0, 40)
      .map(describeLook),
  };
  return {
    steps: [],
    signals: [],
    remembered: false,
    page,
    target: target !== undefined && isAction ? stateOf(target, elements) : undefined,
  };
}

function stateOf(target: Target, elements: ElementLook[]): TargetState {
  const state = { target, state: 'absent' } as const;
  // A snapshot has no ids or classes, so it cannot show that such a target is gone.
  if (typeof target !== 'string' && (target.css !== undefined || target.test_id !== undefined)) return state;
  const decision = decide({ target, now: { elements } });
  if (decision.verdict !== 'moved') return { ...state, counterpart: decision };
  const { role, name } = decision.element;
  const isUnique = name && elements.filter((look) => look.role === role && look.name === name).length === 1;
  const within = typeof target === 'string' ? undefined : target.within;
  if (!isUnique && !(name && within))
    return { ...state, counterpart: { verdict: 'unsure', candidates: [decision.element] } };
  const { element, score, why } = decision;
  return {
    ...state,
    counterpart: { verdict: 'moved', element, score, why, target: { role, name, exact: true, within } },
  };
}

function readElements(snapshot: string): ElementLook[] {
  const positions: number[] = [];
  const elements = snapshot.split('\n', MOST_LINES).flatMap((line): ElementLook[] => {
    const [, indent, role, name, states = '', text] = NODE.exec(line) ?? [];
    if (indent === undefined || role === undefined) return [];
    const depth = indent.length / 2;
    positions.splice(depth, Infinity, (positions[depth] ?? -1) + 1);
    const isPlain = /^(generic|text|paragraph)$/.test(role);
    const label = name?.replace(/\\(.)/g, '$1');
    // The text after a field is what was typed into it.
    const shown = /box$/.test(role) ? undefined : text?.replace(/^"(.*)"$/, '$1');
    return [
      {
        role: isPlain ? 'text' : role,
        tag: '',
        place: positions.join('.'),
        visible: true,
        enabled: !states.includes('[disabled]'),
        name: label,
        text: shown,
      },
    ];
  });
  for (const row of elements.filter(({ role }) => role === 'row' || role === 'listitem')) {
    const inside = elements.filter((look) => isInside(look, row));
    const texts = [row, ...inside].flatMap((look) =>
      kindOfRole(look.role) !== 'content' ? [] : (look.text ?? look.name ?? []),
    );
    for (const look of inside) Object.assign(look, { rowRole: row.role, row: texts.slice(0, 6) });
  }
  return elements;
}
