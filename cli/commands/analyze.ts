// `provewright analyze [dir]`
import { analyze, type AnalyzeOptions } from '../analyze/analyze';
import { addProjectOptions, openProject } from '../analyze/open';
import { renderAnalysis } from '../analyze/render';
import type { Command } from '../command';

export default {
  configure: (parser) => addProjectOptions(parser).option('--all', 'print long lists in full'),

  async run([dir], options) {
    const analysis = analyze(await openProject(dir), options);
    return { exitCode: 0, json: analysis, text: renderAnalysis(analysis, options.all ?? false) };
  },
} satisfies Command<AnalyzeOptions & { all?: boolean }>;
