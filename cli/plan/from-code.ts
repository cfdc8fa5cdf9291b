// Flows from the code alone: the launch path, calls to action, writing API calls and the most-linked pages. Pure.
import { goesAhead, wordsOf } from '../../plugin/match/words';
import { dangerOf } from '../browse/unsafe';
import { againstUrl } from '../discover/links';
import type { AppMap, Stop } from './app-map';
import type { Flow, FlowStep } from './flow';

const MOST_CALLS = 5;
const A_CALL_TO_ACTION =
  /\b(add|create|new|save|submit|sign|log ?in|register|search|start|continue|post|publish|book|apply|update)\b|추가|등록|저장|검색|로그인|가입|添加|创建|保存|搜索|登录|注册/i;
const BACKS_OUT = /^(cancel|close|back|dismiss|취소|닫기|取消|关闭)$/i;
const NO_DESTINATION = /not.?found|error|^\d{3}$|redirect|callback/i;

const A_CHORE = /\/(reset|clear|flush|seed|migrate|restart|shutdown)\/?$/i;

/** The likeliest first. */
export function flowsFromCode({ stops }: AppMap): Flow[] {
  const usable = stops.filter(
    ({ way, page }) =>
      way && !way.some(actsByOpening) && !NO_DESTINATION.test(page.name) && dangerOf(page.name) !== 'sign_out',
  );
  const pagesWith = new Map<object, number>();
  for (const one of usable.flatMap(({ controls, calls }) => [...controls, ...calls]))
    pagesWith.set(one, (pagesWith.get(one) ?? 0) + 1);
  // What most pages have is their frame's.
  const isOwn = (one: object) => pagesWith.get(one)! <= Math.max(1, usable.length / 2);

  const ranked = usable.map((stop) => {
    const calls = stop.calls.filter(isOwn);
    const control = stop.controls
      .filter((one) => isOwn(one) && !BACKS_OUT.test(one.label))
      .sort((a, b) => appeal(b) - appeal(a))
      .find((one) => appeal(one) > 0);
    const score =
      (stop.page.launch ? 1000 : 0) +
      (calls.some(isWriting) ? 6 : 0) +
      (control ? appeal(control) : 0) +
      stop.links -
      depthOf(stop);
    return { flow: flowOf({ ...stop, calls }, control), score };
  });
  return ranked.sort((a, b) => b.score - a.score).map(({ flow }) => flow);
}

export function callsOf({ calls }: Stop): string[] {
  const sorted = calls.toSorted((a, b) => +isWriting(b) - +isWriting(a));
  return [...new Set(sorted.map(({ method, url }) => `${method ?? '?'} ${url}`))].slice(0, MOST_CALLS);
}

function flowOf(stop: Stop, control: Stop['controls'][number] | undefined): Flow {
  const { page, links, way, hasForm } = stop;
  const write = stop.calls.find(isWriting);
  const at = ({ file, line }: { file: string; line: number }) => ({ file, line });
  return {
    title: control ? `${control.label}, on ${page.name}` : `${hasForm ? 'Send the form of' : 'Open'} ${page.name}`,
    source: 'code',
    signals: [
      {
        text: page.launch
          ? `the app starts at ${page.name}`
          : `the page ${page.name}${links > 0 ? `, which ${links} of the others link to` : ''}`,
        ...at(page),
      },
      ...(control ? [{ text: `the call to action "${control.label}"`, ...at(control) }] : []),
      ...(write ? [{ text: `the writing call ${write.method} ${write.url}`, ...at(write) }] : []),
    ],
    api_calls: callsOf(stop),
    risks: [],
    steps: [...way!, ...(control ? [{ press: control.label }] : hasForm ? [{ send_form: true as const }] : [])],
  };
}

/** A control that may be used comes before one that would be left out. */
function appeal({ event, label }: Stop['controls'][number]): number {
  const danger = dangerOf(label);
  if (danger) return danger === 'sign_out' ? 0 : 1;
  return (event === 'submit' ? 4 : 0) + (A_CALL_TO_ACTION.test(label) || wordsOf(label).some(goesAhead) ? 3 : 0);
}

/** The code also shows routes that no page links to, such as a developer's `/seed`. */
function actsByOpening(step: FlowStep): boolean {
  return 'open' in step && (A_CHORE.test(step.open) || !!againstUrl(new URL(step.open, 'http://app.test')));
}

const depthOf = ({ page }: Stop) => (page.routes[0] ?? '').split('/').length / 4;
const isWriting = ({ method }: Stop['calls'][number]) => /^(POST|PUT|PATCH|DELETE)$/.test(method ?? '');
