// index.html: one file with no script, causes first.
import fs from 'node:fs';
import type { Classification, Failure } from '../classification-schema';
import type { Attempt } from '../classify/outcome';
import { renderExploration } from './exploration';
import { STYLE } from './html-style';
import { Markup, markup } from './markup';
import { causesOf, headline, nameOf, placeOf, plural, tally, warningLines, type Cause } from './shared';

const TESTS_IN_FULL = 10;
const MOST_IN_FULL = 500;
const STEPS_SHOWN = 20;
const ROOM_FOR_PICTURES = 20 * 1024 * 1024;

interface Room {
  pictures: number;
  tests: number;
}

export function renderHtml(classification: Classification, attempts: Map<Failure, Attempt>): string {
  const causes = causesOf(classification);
  const classes = [...new Set(causes.map((cause) => cause.class))];
  const room = { pictures: ROOM_FOR_PICTURES, tests: MOST_IN_FULL };
  const choice = (value: string, label: string, count: number) =>
    markup`<label><input type="radio" name="class" value="${value}"${value === 'all' && new Markup(' checked')}> ${label} <span class="count">${count}</span></label>`;
  const filter = markup`<fieldset><legend>Show</legend>${choice('all', 'all', classification.failures.length)}${classes.map((name) => choice(name, name, classification.counts[name]))}</fieldset>`;

  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>Provewright: ${headline(classification)}</title>
<style>${new Markup(STYLE)}</style>
<header>
  <h1>Provewright: <span class="${classification.ok ? 'good' : 'bad'}">${headline(classification)}</span></h1>
  <p>${tally(classification)}${causes.length > 0 && ` · ${plural(causes.length, 'cause')}`}</p>
</header>
<main>
${classes.length > 1 && filter}
${causes.map((cause, index) => renderCause(cause, index === 0, attempts, room))}
${classification.warnings && markup`<section><h2>Warnings</h2><ul>${warningLines(classification).map((line) => markup`<li>${line}</li>`)}</ul></section>`}
${classification.criteria.length > 0 && renderCriteria(classification)}
${classification.exploration && renderExploration(classification.exploration)}
</main>
</html>
`.source;
}

function renderCause(cause: Cause, isFirst: boolean, attempts: Map<Failure, Attempt>, room: Room): Markup {
  const inFull = cause.failures.slice(0, Math.max(1, Math.min(TESTS_IN_FULL, room.tests)));
  const rest = cause.failures.slice(inFull.length);
  room.tests -= inFull.length;
  return markup`<section class="cause ${cause.class}${cause.suspect && ' suspect'}" aria-labelledby="${cause.id}">
  <p class="kind"><span class="badge">${cause.label}</span> ${plural(cause.failures.length, 'test')}</p>
  <h2 id="${cause.id}">${cause.reason}</h2>
  ${inFull.map((failure, index) => renderFailure(failure, cause, attempts.get(failure), isFirst && index === 0, room))}
  ${rest.length > 0 && markup`<details><summary>${plural(rest.length, 'more test')}</summary><ul>${rest.map((failure) => markup`<li>${nameOf(failure)} <code>${placeOf(failure)}</code></li>`)}</ul></details>`}
</section>
`;
}

function renderFailure(
  failure: Failure,
  cause: Cause,
  attempt: Attempt | undefined,
  open: boolean,
  room: Room,
): Markup {
  const { expected, received, evidence, heal } = failure;
  const picture = readPicture(attempt?.screenshot, room);
  return markup`<details${open && new Markup(' open')}>
<summary>${nameOf(failure)} <code>${placeOf(failure)}</code></summary>
<div class="failure"><div>
  ${failure.reason !== cause.reason && !failure.blamed && markup`<p>${failure.reason}</p>`}
  ${attempt && renderSteps(failure, attempt)}
  ${(expected ?? received) !== null && markup`<div class="values"><div><h3>Expected</h3><pre>${expected}</pre></div><div><h3>Received</h3><pre>${received}</pre></div></div>`}
  ${heal && markup`<h3>New target</h3><pre>${JSON.stringify(heal.target)}</pre>`}
  ${evidence.length > 0 && markup`<h3>Evidence</h3><dl>${evidence.map(({ kind, detail, third_party }) => markup`<dt>${kind}</dt><dd>${detail}${third_party && ' (third party)'}</dd>`)}</dl>`}
  <h3>Run again</h3><pre>${failure.rerun}</pre>
  <p class="rule">Rule ${failure.rule}, ${failure.confidence} confidence</p>
</div>${picture && markup`<img alt="The page when the step failed" src="${picture}">`}</div>
</details>`;
}

function renderSteps(failure: Failure, { evidence, failure: failed }: Attempt): Markup | false {
  const steps = evidence?.steps.length ? evidence.steps.map(({ ref }) => ref) : failed?.step ? [failed.step] : [];
  const blamed = steps
    .slice(0, -1)
    .findLastIndex((step) => failure.blamed && placeOf(step) === placeOf(failure.blamed));
  const items = steps.map((step, index) => {
    const mark = index === steps.length - 1 ? 'failed here' : index === blamed && 'went wrong here';
    const isShown = mark || index >= steps.length - STEPS_SHOWN;
    return (
      isShown &&
      markup`<li value="${index + 1}" class="${mark && 'marked'}">${step.title} <span class="line">line ${step.line}</span>${mark && markup` <strong>${mark}</strong>`}</li>`
    );
  });
  return steps.length > 0 && markup`<h3>Steps</h3><ol>${items}</ol>`;
}

function renderCriteria({ criteria }: Classification): Markup {
  const rows = criteria.map(
    ({ spec, id, status, text, scenarios }) =>
      markup`<tr><td>${id}</td><td class="${status === 'passed' ? 'good' : status === 'failed' && 'bad'}">${status}</td><td>${text ?? ''}</td><td>${scenarios.map(({ file, line }) => markup`<div><code>${file}:${line}</code></div>`)}</td><td><code>${spec}</code></td></tr>`,
  );
  return markup`<section><h2>Criteria</h2><table><tr><th>Criterion</th><th>Status</th><th>Text</th><th>Scenarios</th><th>Spec</th></tr>${rows}</table></section>`;
}

function readPicture(file: string | undefined, room: Room): string | undefined {
  const size = file === undefined ? undefined : fs.statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined || size > room.pictures) return undefined;
  room.pictures -= size;
  return `data:image/${file!.endsWith('.png') ? 'png' : 'jpeg'};base64,${fs.readFileSync(file!, 'base64')}`;
}
