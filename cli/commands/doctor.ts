// `provewright doctor`
import type { Command } from '../command';
import { examine } from '../doctor/examine';
import { counted } from '../project/findings';

export default {
  async run(_, { config }) {
    const checks = await examine(config);
    const failed = checks.filter(({ status }) => status === 'fail').length;
    const indent = (text: string) => text.replaceAll('\n', `\n${' '.repeat(6)}`);
    const lines = checks.map(
      ({ status, message, fix }) => status.padEnd(6) + indent(fix ? `${message}\n${fix}` : message),
    );
    const verdict = failed === 0 ? 'Ready: run `npx playwright test`.' : `${counted(failed, 'thing')} to fix.`;
    return {
      exitCode: failed === 0 ? 0 : 1,
      json: { ok: failed === 0, checks },
      text: [...lines, '', verdict].join('\n'),
    };
  },
} satisfies Command;
