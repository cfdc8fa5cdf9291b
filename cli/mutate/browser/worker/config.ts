// Runs inside the `playwright test` that plays scenarios on demand: its config, and its only reporter.
import fs from 'node:fs';
import path from 'node:path';
import type { PlaywrightTestConfig, Project } from '@playwright/test';
import type { Reporter, TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { GENERATED_SPEC } from '../../../../plugin/compile/generated-spec';
import { currentSettings } from '../../../../plugin/config/settings';
import { escapePattern } from '../../../../plugin/format/pattern';
import { describeTestError } from '../../../affected/listing';
import { ERRORS, withMovedPorts, type PlayerSettings } from '../protocol';
import { baseURLOf } from '../survey';
import { declareSlots, SLOT } from './slots';

export function adapt(config: PlaywrightTestConfig, given: PlayerSettings): PlaywrightTestConfig {
  const { like, moves, folder } = given;
  const settings = currentSettings()!;
  settings.declareInstead = (plan, base) => plan.file === like.file && declareSlots(plan, base, given);

  const isTwin = ({ testMatch }: Project) => testMatch === GENERATED_SPEC;
  const projects = config.projects!;
  const twin = projects.find((project) => isTwin(project) && (project.name ?? config.name ?? '') === given.project)!;
  const needed = new Set([twin]);
  for (const { dependencies = [], teardown } of needed)
    for (const project of projects)
      if (project.name !== undefined && [...dependencies, teardown].includes(project.name)) needed.add(project);

  const spec = new RegExp(`${escapePattern(path.basename(like.file))}\\.js$`);
  const adaptProject = (project: Project): Project => {
    const baseURL = baseURLOf(project, config);
    return {
      ...project,
      // Scenarios are played only when they are asked for.
      ...(isTwin(project) && { testMatch: project === twin ? spec : [], grep: /./, grepInvert: [], retries: 0 }),
      webServer: undefined,
      repeatEach: 1,
      outputDir: path.join(folder, 'results'),
      use: {
        ...project.use,
        baseURL: baseURL && withMovedPorts(baseURL, moves),
        trace: 'off',
        video: 'off',
        screenshot: 'off',
      },
    };
  };
  return {
    ...config,
    projects: projects.filter((project) => needed.has(project)).map(adaptProject),
    webServer: undefined,
    reporter: [[__filename, { folder }]],
    workers: 1,
    updateSnapshots: 'none',
    shard: null,
    maxFailures: 0,
    globalTimeout: 0,
  };
}

export default class PlayerReporter implements Reporter {
  constructor(private readonly options: { folder: string }) {}

  onError(error: TestError): void {
    this.note('', error);
  }

  onTestEnd(test: TestCase, { error }: TestResult): void {
    if (error && !test.title.startsWith(SLOT)) this.note(`the setup "${test.title}" failed: `, error);
  }

  private note(start: string, error: TestError): void {
    const line = start + describeTestError(error, currentSettings()!.rootDir);
    fs.appendFileSync(path.join(this.options.folder, ERRORS), `${line}\n`);
  }
}
