// `provewright report`: opens the last run's report, or with --check exits by its verdict.
import fs from 'node:fs';
import path from 'node:path';
import { readCache, REPORT_DIR } from '../../plugin/files';
import type { Classification } from '../../reporter/classification-schema';
import { renderTerminal } from '../../reporter/render/terminal';
import type { Command } from '../command';
import { UserError } from '../user-error';

const report: Command<{ check?: boolean }> = {
  configure: (parser) =>
    parser
      .argument('[folder]', `where the reports are; ${REPORT_DIR} beside the config by default`)
      .option('--check', 'exit 1 unless the run passed; opens nothing'),

  async run([given], { check, config = '.', json }) {
    const home = fs.statSync(config, { throwIfNoEntry: false })?.isFile() ? path.dirname(config) : config;
    const folder = given ?? path.join(home, REPORT_DIR);
    const classification = await readClassification(path.join(folder, 'classification.json'));
    const page = path.join(folder, 'index.html');
    if (!check && !json && process.stdout.isTTY && !process.env.CI)
      await (await import('open')).default(path.resolve(page));
    const summary = renderTerminal(classification);
    return {
      exitCode: check && !classification.ok ? 1 : 0,
      json: classification,
      text: check ? summary : `${summary}\n\n${page}`,
    };
  },
};
export default report;

export async function readClassification(file: string): Promise<Classification> {
  if (!fs.existsSync(file)) {
    const fix =
      'Run `npx playwright test`; with --reporter or merge-reports, name provewright/reporter among the reporters.';
    throw new UserError({ code: 'report_missing', message: `there is no ${file}`, fix });
  }
  const { classificationSchema } = await import('../../reporter/classification-schema.js');
  const content = readCache<Classification>(file);
  if (classificationSchema.safeParse(content).success) return content!;
  throw new UserError({
    code: 'report_unreadable',
    file,
    message: 'this is not a classification that this version can read',
    fix: 'Run the tests again.',
  });
}
