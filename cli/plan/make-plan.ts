// From a project's folder to its plan.
import path from 'node:path';
import { redactAll, type Redact } from '../../plugin/evidence/redact';
import { promptRedactor, type Agent } from '../agents';
import type { Analysis } from '../analyze/analysis';
import { analyzeWithCode, type AnalyzeOptions } from '../analyze/analyze';
import type { Project } from '../analyze/project';
import { untilInterrupted } from '../exec/interrupt';
import { shownPath } from '../project/locate';
import { UserError } from '../user-error';
import { mapApp } from './app-map';
import { MOST_FLOWS, type PlannedFlow } from './flow';
import { flowFrom } from './from-words';
import { proposeFlows, settle } from './propose';
import { readRequirements, type Requirements } from './read-document';
import { refine } from './refine';

export const TRY_EXPLORE = '`npx provewright explore` looks for crashes without a plan.';
/** As documents write a sign-in down: `password: hunter2`, `the API key is "abc"`. */
const WRITTEN_SECRET =
  /((?:pass(?:word|code|phrase)|secret|token|api[ _-]?key|비밀번호|密码)\**\s*(?:[:=：]\**\s*|(?:is\s+)?(?=["'`“])))["'`“]?[^\s"'`”]+/gi;

export interface Plan extends Pick<Analysis, 'platform' | 'app'> {
  schema: 'provewright.plan.v1';
  /** The one that flows came from. */
  document: string | null;
  refined_by: string | null;
  notes: string[];
  flows: PlannedFlow[];
}

export interface PlanRequest extends AnalyzeOptions {
  rootDir: string;
  document?: string;
  descriptions: string[];
  allowed: string[];
  agent?: Agent;
  secrets: string[];
}

export async function makePlan(
  project: Project,
  request: PlanRequest,
): Promise<{ plan: Plan; requirements?: Requirements }> {
  const { agent, secrets } = request;
  const known = promptRedactor(secrets);
  const redact: Redact = (text) => known(text).replace(WRITTEN_SECRET, '$1[secret]');
  const { analysis, pages } = analyzeWithCode(project, request);
  const map = mapApp(analysis, pages, project.codebase);
  const notes: string[] = [];
  const requirements = findRequirements(project, analysis, request.document, redact, notes);

  const described = request.descriptions.map((text) => flowFrom({ text: redact(text) }, 'description', map));
  let flows = [...proposeFlows(map, requirements?.passages ?? []), ...described];
  const documented = flows.filter(({ source }) => source === 'document').length;
  if (requirements && documented === 0)
    notes.push(`${shownPath(requirements.file)} names no page or control that was found.`);
  if ((requirements?.criteria.length ?? 0) > MOST_FLOWS) {
    notes.push(
      `Only ${MOST_FLOWS} of its ${requirements!.criteria.length} criteria are here; \`npx provewright generate\` covers them all.`,
    );
  }
  let refinedBy: string | null = null;
  if (agent && flows.length > 0) {
    try {
      const roots: [string, string] = [request.rootDir, project.root];
      flows = await untilInterrupted((signal) => refine(flows, { agent, map, requirements, roots, secrets, signal }));
      refinedBy = agent.name;
    } catch (error) {
      if (!(error instanceof UserError) || error.details.code === 'interrupted') throw error;
      notes.push(`They were not refined: ${error.message}.`);
    }
  }
  const plan: Plan = {
    schema: 'provewright.plan.v1',
    platform: analysis.platform,
    app: analysis.app,
    document: documented > 0 ? shownPath(requirements!.file) : null,
    refined_by: refinedBy,
    notes,
    flows: settle(redactAll(flows, redact), request.allowed),
  };
  return { plan, requirements };
}

/** The one that was named, or else the best that can be read. A README states no requirements. */
function findRequirements(
  project: Project,
  { documents }: Analysis,
  given: string | undefined,
  redact: Redact,
  notes: string[],
) {
  const found = documents.filter(({ kind }) => kind !== 'readme').map(({ file }) => path.join(project.root, file));
  for (const file of given === undefined ? found : [path.resolve(given)]) {
    const read = readRequirements(file, redact);
    if (typeof read !== 'string') return read;
    if (given !== undefined)
      throw new UserError({ code: 'unreadable_file', file: given, message: read, fix: TRY_EXPLORE });
    notes.push(`${shownPath(file)} cannot be read: ${read}. ${TRY_EXPLORE}`);
  }
  return undefined;
}
