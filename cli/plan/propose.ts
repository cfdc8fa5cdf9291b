// Which flows a plan offers, and which of their steps it leaves out. Pure.
import { slug } from '../../plugin/format/criteria/ids';
import { dangerOf, dangerOfLink, dangerOfRequest, type Danger } from '../browse/unsafe';
import { isAllowed } from '../explore/blocklist';
import type { AppMap } from './app-map';
import { describeStep, MOST_FLOWS, type Flow, type FlowStep, type PlannedFlow } from './flow';
import { flowsFromCode } from './from-code';
import { flowFrom, type Passage } from './from-words';

const LONGEST_ID = 50;
const APP = 'http://app.test';

/** A document's come first, and the code fills in what it leaves out. */
export function proposeFlows(map: AppMap, passages: Passage[]): Flow[] {
  const documented = passages
    .map((passage) => flowFrom(passage, 'document', map))
    .filter(({ steps, signals, criteria }) => criteria ?? (steps.length > 1 || signals.length > 1))
    .sort((a, b) => +(b.steps.length > 1) - +(a.steps.length > 1));
  const ways = documented.map(({ steps }) => JSON.stringify(steps));
  const isNew = ({ steps }: Flow) => !ways.some((way) => way.startsWith(JSON.stringify(steps).slice(0, -1)));
  return [...documented, ...flowsFromCode(map).filter(isNew)].slice(0, MOST_FLOWS);
}

/** `allowed` are the names that the person gave on the command line. Nothing else lets a step through. */
export function settle(flows: Flow[], allowed: string[]): PlannedFlow[] {
  const ids = new Set<string>();
  return flows.map((flow, index) => {
    const dangers = flow.steps.map((step) => dangerOfStep(step, allowed));
    const cut = dangers.some(Boolean) ? dangers.findIndex(Boolean) : flow.steps.length;
    const [steps, rest, danger] = [flow.steps.slice(0, cut), flow.steps.slice(cut), dangers[cut]];
    const stem = `plan-${slug(flow.title, LONGEST_ID) || 'flow'}`;
    const id = ids.has(stem) ? `${stem}-${index + 1}` : stem;
    ids.add(id);
    const risks = [
      ...(danger
        ? [`${describeStep(rest[0]!)} has an outside effect (${danger.replace('_', ' ')}), and is left out`]
        : []),
      ...(flow.api_calls.some((call) => !/^(GET|HEAD|\?)/.test(call)) && steps.length > 1
        ? ["it may change the app's data"]
        : []),
      ...flow.api_calls.filter(isHeldBack).map((call) => `${call} would have an outside effect`),
      ...flow.risks,
    ];
    return { ...flow, number: index + 1, id, steps, left_out: rest, danger, risks };
  });
}

function isHeldBack(call: string): boolean {
  const [method = '', url = ''] = call.split(' ');
  const path = `/${url
    .split('/')
    .filter((part) => !part.startsWith('{'))
    .at(-1)}`;
  return method !== '?' && URL.canParse(path, APP) && !!dangerOfRequest(method, new URL(path, APP));
}

function dangerOfStep(step: FlowStep, allowed: string[]): Danger | undefined {
  const name = 'press' in step ? step.press : 'open' in step ? step.open : undefined;
  if (name === undefined || isAllowed(name, allowed)) return undefined;
  return 'press' in step ? dangerOf(name) : dangerOfLink([], new URL(name, APP));
}
