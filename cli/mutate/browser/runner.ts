// Runs mutants under browser scenarios, with the mutant in the page and in the server alike.
import { readIfPresent } from '../../../plugin/files';
import { scenarioFiles } from '../../exec/find-cases';
import type { OpenRunner } from '../runner';

export const openBrowserRunner: OpenRunner = async (context) => {
  const { config, mutants } = context;
  const mayHoldSteps = (file: string) => /\bsteps["']?\s*:/.test(readIfPresent(file) ?? '');
  if (!config.wrapped || mutants.every(({ edit }) => edit) || !scenarioFiles(config).some(mayHoldSteps))
    return undefined;
  return (require('./browser-runner') as typeof import('./browser-runner')).BrowserRunner.open(context);
};
