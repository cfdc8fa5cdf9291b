// Answers an inspection from inside `playwright test --list`, where the config and the project's own steps are loaded.
import fs from 'node:fs';
import path from 'node:path';
import type { FullConfig, FullProject, Reporter, TestError } from '@playwright/test/reporter';
import { GENERATED_SPEC } from '../../plugin/compile/generated-spec';
import { appiumOf } from '../../plugin/config/phones';
import { currentSettings } from '../../plugin/config/settings';
import { redactor } from '../../plugin/evidence/redact';
import { WORK_DIR } from '../../plugin/files';
import { loadedPlans } from '../../plugin/run/records';
import { phoneChecks } from '../doctor/phones';
import { REQUEST_VARIABLE, type Inspection, type InspectOptions, type ProjectFacts } from './inspection';
import { browserOf, launcher } from './launch';
import { readLoadError } from './load-error';
import { emptySurvey, survey } from './survey';

export default class InspectReporter implements Reporter {
  private config!: FullConfig;
  private readonly errors: TestError[] = [];

  onBegin(config: FullConfig): void {
    this.config = config;
  }

  onError(error: TestError): void {
    this.errors.push(error);
  }

  async onEnd(): Promise<void> {
    const { config } = this;
    const request = JSON.parse(process.env[REQUEST_VARIABLE]!) as InspectOptions & { answerFile: string };
    const settings = currentSettings();
    const rootDir = settings?.rootDir ?? path.dirname(config.configFile!);
    const own = config.projects.filter(({ testDir }) => path.basename(path.dirname(testDir)) !== WORK_DIR);
    const twins = config.projects.filter(({ testMatch }) => String(testMatch) === String(GENERATED_SPEC));
    const twinsOf = (project: FullProject) =>
      twins.filter(({ name, metadata }) => (metadata.provewrightProject ?? name) === project.name);
    const folders = own.flatMap((project) =>
      twinsOf(project).map((twin) => ({ testDir: project.testDir, specDir: twin.testDir })),
    );
    const found = settings
      ? survey(settings, request.files, { folders, loaded: new Set(loadedPlans.keys()) })
      : emptySurvey();

    const launch = launcher();
    const projects: ProjectFacts[] = [];
    for (const project of own) {
      const { name, testDir, use, timeout, retries } = project;
      const appium = appiumOf(project);
      projects.push({
        name,
        testDir,
        runsScenarios: twinsOf(project).length > 0,
        isDependency: own.some(({ dependencies }) => dependencies.includes(name)),
        baseURL: baseURLOf(twinsOf(project)[0] ?? project, config),
        browser: use.channel ?? browserOf(use),
        outline: JSON.stringify([
          name,
          testDir,
          Object.keys(use),
          timeout,
          retries,
          config.globalSetup,
          !!config.webServer,
        ]),
        launch: request.launch && !appium ? await launch(use) : undefined,
        phone: appium && (request.launch ? await phoneChecks(appium, rootDir) : []),
      });
    }

    const redact = redactor(found.needs.flatMap(({ name, role }) => (role ? [] : (process.env[name] ?? []))));
    const printed = new Set(this.errors.map(({ stack, message, value }) => redact(stack ?? message ?? value ?? '')));
    const loadErrors = [...printed].map((text) => ({ code: 'load_failed', ...readLoadError(text, rootDir) }));
    const inspection: Inspection = {
      ...found,
      rootDir,
      wrapped: !!settings,
      projects,
      hasGlobalSetup: !!config.globalSetup,
      loadErrors: [...new Map(loadErrors.map((error) => [JSON.stringify(error), error])).values()],
    };
    fs.writeFileSync(request.answerFile, JSON.stringify(inspection));
  }
}

function baseURLOf({ use }: FullProject, { webServer }: FullConfig): ProjectFacts['baseURL'] {
  const url = use.baseURL ?? process.env.PLAYWRIGHT_TEST_BASE_URL;
  // Playwright makes one from the port of a lone `webServer`.
  if (!url) return webServer?.port ? 'set' : 'unset';
  return URL.canParse('/', url) ? 'set' : 'invalid';
}
