// The kinds of scenario that run against mutants. The cheaper comes first: the next gets only what is still alive.
import { openBrowserRunner } from './browser/runner';
import { openExecRunner } from './exec/runner';
import type { OpenRunner } from './runner';

export const RUNNERS: OpenRunner[] = [openExecRunner, openBrowserRunner];
