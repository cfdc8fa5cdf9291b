// What all actions share: a target, and the dialog, tab or download that they may bring about.
import type { z } from 'zod';
import type { Action, Effects } from '../drivers/driver';
import type { Kit } from '../format/kit';
import { describeTarget, type Target } from '../format/target';
import type { StepContext, StepDefinition } from './definition';

type Args = Record<string, unknown>;

type ActionDefinition<Args> = Omit<StepDefinition<Args>, 'kind' | 'run' | 'keys'> & {
  perform(args: Args, context: StepContext): Action;
};

export function action<Shape extends z.ZodRawShape>(
  definition: ActionDefinition<z.output<z.ZodObject<Shape>>> & { keys(s: Kit): Shape },
): StepDefinition {
  const { keys, perform, ...rest } = definition as ActionDefinition<Args> & Pick<StepDefinition, 'keys'>;
  const target = rest.target ?? ((args: Args) => args[rest.verb] as Target);
  return {
    title: (args) => describeTarget(target(args)!),
    ...rest,
    kind: 'action',
    target,
    keys: (s) => ({ ...keys(s), ...effectKeys(s) }),
    run: (args, context) => context.driver.act(target(args), perform(args, context), args as Effects),
  };
}

function effectKeys(s: Kit) {
  const dialog = s.z.union([
    s.oneOf(['accept', 'dismiss']),
    s
      .map({ accept: s.text.nullable().optional(), dismiss: s.nothing.optional(), message: s.match.optional() })
      .refine(({ accept, dismiss }) => accept === undefined || dismiss === undefined, 'accept or dismiss, not both'),
  ]);
  return {
    dialog: dialog.optional().describe('Answer the dialog that this action opens'),
    opens_tab: s.name.optional().describe('A name for the tab that this action opens; the next steps run in it'),
    download: s.z
      .union([
        s.nothing.transform(() => ({})),
        s.map({ name: s.filledMatch.optional(), contains: s.oneOrMore(s.filledText).optional() }),
      ])
      .optional()
      .describe('Expect this action to download a file'),
  };
}
