// A plan, for the terminal and as plan.md.
import { text as escaped } from '../../reporter/render/markdown';
import { plainLine } from '../../reporter/render/shared';
import { describeStep, type PlannedFlow } from './flow';
import type { Plan } from './make-plan';
import type { Result } from './verdict';

export function planText(plan: Plan): string {
  const flows = plan.flows.flatMap((flow) => [
    '',
    `${flow.number}. ${plainLine(flow.title)}`,
    ...factsOf(flow).map(([name, fact]) => `   ${name.padEnd(9)} ${plainLine(fact)}`),
  ]);
  return [...headOf(plan).map(plainLine), ...flows].join('\n');
}

export function planMarkdown(plan: Plan): string {
  const flows = plan.flows.map((flow) => {
    const facts = factsOf(flow).map(([name, fact]) => `- **${name}:** ${escaped(fact)}`);
    return `## ${flow.number}. ${escaped(flow.title)}\n\n${facts.join('\n')}`;
  });
  return `${['# Test plan', ...headOf(plan).map(escaped), ...flows].join('\n\n')}\n`;
}

export function resultLines(results: Result[]): string[] {
  return results.flatMap(({ flow, status, reason, not_run }) => [
    `${status.replace('_', ' ').padEnd(8)} ${flow.number}. ${plainLine(flow.title)}`,
    ...[reason, not_run.length > 0 && `did not run: ${not_run.map(describeStep).join(', ')}`].flatMap((line) =>
      line ? `         ${plainLine(line)}` : [],
    ),
  ]);
}

function headOf({ app, platform, document, refined_by, flows, notes }: Plan): string[] {
  const hasCode = flows.some(({ source }) => source === 'code');
  const from = [
    document,
    hasCode && 'the code',
    flows.some(({ source }) => source === 'description') && 'your description',
  ];
  const origin = `The flows come from ${from.filter(Boolean).join(' and ')}${refined_by ? `, refined by the ${refined_by} agent` : ''}.`;
  return [`${app.name}${app.id ? ` (${app.id})` : ''}: ${platform}.`, ...(flows.length > 0 ? [origin] : []), ...notes];
}

function factsOf({ steps, signals, api_calls, risks }: PlannedFlow): [string, string][] {
  const checks = steps.some((step) => 'expect' in step) ? '' : '; nothing may crash';
  return [
    ['Steps', steps.length > 0 ? steps.map(describeStep).join(', ') + checks : 'none'],
    ...signals.map(({ text, file, line }): [string, string] => ['From', file ? `${text} (${file}:${line})` : text]),
    ...(api_calls.length > 0 ? [['API calls', api_calls.join(', ')] as [string, string]] : []),
    ...risks.map((risk): [string, string] => ['Risk', risk]),
  ];
}
