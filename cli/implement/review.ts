// Whether a spec says enough to start from. Pure.
import type { Part } from './sections';

/** What the project holds beside the spec's own sections. */
export interface Around {
  hasRequest: boolean;
  hasCriteria: boolean;
  /** A scenario cites the spec. */
  isCited: boolean;
  openQuestions: string[];
}

const ASKED: [part: Part, need: string, question: string][] = [
  ['goal', 'a goal, under "Goal"', 'What is the goal: what should change, and for whom?'],
  [
    'done',
    'a done condition, under "Done when" or "Acceptance criteria"',
    'When is it done: what must be true afterwards?',
  ],
  ['scope', 'a scope, under "Scope"', 'What is the scope: which files or folders may change?'],
  [
    'verify',
    'a way to verify it, under "Verification", or scenarios that cite it',
    'How can it be verified: which test or scenario shows that it works?',
  ],
];

/** Both lists are empty for a spec that is ready. */
export function reviewSpec(sections: Record<Part, string[]>, around: Around): { needs: string[]; questions: string[] } {
  const elsewhere: Partial<Record<Part, boolean>> = {
    goal: around.hasRequest,
    done: around.hasCriteria,
    verify: around.isCited,
  };
  const missing = ASKED.filter(([part]) => sections[part].length === 0 && !elsewhere[part]);
  const answers = around.openQuestions.length > 0 ? ['answers to its questions, by `provewright intent answer`'] : [];
  return {
    needs: [...missing.map(([, need]) => need), ...answers],
    questions: [...missing.map(([, , question]) => question), ...around.openQuestions],
  };
}
