// `provewright init`
import type { Command } from '../command';
import { initProject } from '../init/init-project';
import { installSkill } from '../init/skill';
import { locateProject } from '../project/locate';
import { planHook } from '../verify/install-hook';

export default {
  configure: (parser) =>
    parser
      .option('--no-skill', 'do not install SKILL.md for coding agents')
      .option('--hook', "also make `provewright verify stop` Claude Code's Stop hook"),

  async run(_, { config, hook: wantsHook, skill }) {
    // Planned first, so that settings which cannot be read stop the command before it has changed anything.
    const hook = wantsHook && planHook(locateProject(config));
    const project = await initProject(config);
    hook?.write();
    const { next } = project;
    const changes = [
      ...project.changes,
      ...(skill ? installSkill(locateProject(config).rootDir) : []),
      ...(hook ? [hook.change] : []),
    ];
    const lines = changes.map(({ action, file }) => `${action.padEnd(9)}${file}`);
    return {
      exitCode: 0,
      json: { ok: true, changes, next },
      text: [...lines, '', 'Next:', ...next.map((step) => `  ${step}`)].join('\n'),
    };
  },
} satisfies Command<{ hook?: true; skill: boolean }>;
