// `provewright loop`: from a red run to a branch on which the same expectations pass, or an account of why not.
import type { Command } from '../command';
import { failOnInterrupt } from '../exec/interrupt';
import { addLoopOptions, type LoopFlags } from '../loop/options';
import { locateProject } from '../project/locate';

const HELP = `
Works in a git worktree, and commits to provewright/loop/<run-id>. Your checkout is not changed.
Exits 0 on passed and passed_with_flaky, 2 on blocked_environment, and 1 on max_iterations,
no_progress, guard_rejected, agent_failed and needs_review.`;

export default {
  configure: (parser) => addLoopOptions(parser).addHelpText('after', HELP),

  async run(_, { config, ...flags }) {
    const { runLoop } = require('../loop/loop') as typeof import('../loop/loop');
    const { loopOutcome } = require('../loop/outcome') as typeof import('../loop/outcome');
    return loopOutcome(await failOnInterrupt((signal) => runLoop(locateProject(config), { ...flags, signal })));
  },
} satisfies Command<LoopFlags>;
