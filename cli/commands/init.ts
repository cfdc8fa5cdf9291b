// `provewright init`
import type { Command } from '../command';
import { initProject } from '../init/init-project';

export default {
  async run(_, { config }) {
    const { changes, next } = await initProject(config);
    const lines = changes.map(({ action, file }) => `${action.padEnd(9)}${file}`);
    return {
      exitCode: 0,
      json: { ok: true, changes, next },
      text: [...lines, '', 'Next:', ...next.map((step) => `  ${step}`)].join('\n'),
    };
  },
} satisfies Command;
