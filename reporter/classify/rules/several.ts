// The target finds more than one element.
import { describeLook, type ElementLook } from '../../../plugin/match/survey';
import type { Case } from '../case';
import type { Finding, Rule } from '../rule';

export const several: Rule[] = [
  whenSeveral('empty-second-match', (matches, failed) => {
    const filled = matches.filter((look) => wordsOf(look) !== '');
    if (filled.length !== 1 || failed.kind === 'action') return undefined;
    return {
      class: 'test_defect',
      confidence: 'high',
      reason: `${failed.control} also matches an empty element, such as a framework's live region; narrow the target`,
    };
  }),
  whenSeveral('drawn-twice', (matches, failed) => {
    const shown = matches.filter(({ visible }) => visible);
    const copy = shown.find((look, index) => shown.slice(0, index).some((other) => isCopy(look, other)));
    // An edited step that never passed proves nothing about the page.
    if (!copy || (failed.evidence.remembered && !failed.usedToPass)) return undefined;
    return {
      class: 'product_defect',
      confidence: failed.usedToPass ? 'high' : 'medium',
      reason: `${describeLook(copy)} is on the page more than once`,
    };
  }),
  whenSeveral('more-items-than-before', (matches, failed) => {
    const [first] = matches;
    const alike = matches.every(
      (look) =>
        look.role === first!.role &&
        look.tag === first!.tag &&
        look.classes === first!.classes &&
        look.around === first!.around,
    );
    const listed = matches.every(({ row, role }) => row !== undefined || /^(row|listitem|article)$/.test(role));
    if (!failed.usedToPass || !(listed || (alike && failed.kind !== 'action'))) return undefined;
    const reason = `${failed.control} used to match one item, and the page now shows more: ${list(matches)}`;
    return { class: failed.kind === 'action' ? 'unknown' : 'product_defect', confidence: 'medium', reason };
  }),
  whenSeveral('new-lookalike', (matches, failed) => {
    const { target, moved } = failed;
    const byText = typeof target === 'object' && target.text !== undefined && failed.kind !== 'action';
    const repeatsWords = byText && new Set(matches.map(({ tag }) => tag)).size > 1;
    if (!failed.usedToPass && (failed.evidence.remembered || !repeatsWords)) return undefined;
    if (moved && failed.evidence.target?.checks?.hold === false) {
      return {
        class: 'unknown',
        confidence: 'low',
        reason: `${failed.control} now matches ${list(matches)}, and the expected value holds on none`,
      };
    }
    const reason = `${failed.control} now also matches another element (${list(matches)}); narrow the target`;
    return {
      class: 'test_drift',
      confidence: failed.usedToPass ? 'high' : 'medium',
      reason,
      heal: moved && { target: moved.target, score: moved.score },
    };
  }),
  {
    name: 'ambiguous-target',
    judge(failed) {
      if (!failed.is('several')) return undefined;
      const matches = failed.evidence.target?.matches ?? [];
      const reason = `${failed.message}${matches.length > 1 ? ` (${list(matches)})` : ''}; say which with \`within\`, \`has_text\` or \`exact\``;
      return {
        class: failed.usedToPass ? 'unknown' : 'test_defect',
        confidence: 'medium',
        reason,
        cause: failed.control,
      };
    },
  },
];

function whenSeveral(
  name: string,
  judge: (matches: ElementLook[], failed: Case) => Omit<Finding, 'cause'> | undefined,
): Rule {
  return {
    name,
    judge(failed) {
      const matches = failed.evidence.target?.matches ?? [];
      const finding = failed.is('several') && matches.length > 1 ? judge(matches, failed) : undefined;
      return finding && { ...finding, cause: failed.control };
    },
  };
}

function wordsOf({ name, text }: ElementLook): string {
  return name ?? text ?? '';
}

// Two rows of a list may each have a Remove button; two that are alike in every way are one thing drawn twice.
function isCopy(a: ElementLook, b: ElementLook): boolean {
  const keys = [
    'role',
    'tag',
    'name',
    'text',
    'id',
    'testId',
    'classes',
    'href',
    'row',
    'column',
    'area',
    'areaName',
    'heading',
  ] as const;
  return keys.every((key) => String(a[key]) === String(b[key]));
}

function list(matches: ElementLook[]): string {
  return matches.slice(0, 3).map(describeLook).join(', ') + (matches.length > 3 ? ', …' : '');
}
