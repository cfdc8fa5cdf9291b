// Finds the criteria in a Markdown file's outline.
import { oneLine, type Found } from './criterion';
import { everyBlock, outline, outlineOfLines, wholeText, type Block } from './outline';
import * as words from './words';

/** Looser signs count only in a file that has no firmer ones. */
const SIGNS = ['criterion', 'requirement', 'checkbox'] as const;

interface Signed extends Found {
  sign: (typeof SIGNS)[number];
  /** Where an id stands twice, the lower standing is a mention, as in a table of test results. */
  standing: number;
  /** Of a row: the id that its first cell speaks of. */
  cites?: string;
}

interface Around {
  inSection: boolean;
  isAside?: boolean;
  group?: string;
}

const STORY_ID = /^(US|UC|STORY|REQ|FR|SPEC|EPIC)(?![A-Z])/;
const SCENARIO_ID = /^(S|SC|TC)[-_]?\d/;
/** A heading stands one higher, and a row one lower. */
const STANDING = { aside: -1, anywhere: 1, section: 3 };
const BOOKKEEPING =
  /^(#|no\.?|id|ac|ac[ -]?(id|#)|status|done|result|pass(ed)?|priority|owner|tests?|evidence|번호|상태|우선 ?순위|담당자?|编号|序号|状态|优先级|负责人|)$/i;

export function markdownCriteria(text: string): Found[] {
  const found = outline(text).flatMap((block) => visit(block, { inSection: false }));
  const sign = SIGNS.find((one) => found.some((criterion) => criterion.sign === one));
  const isFirm = (one: Signed) => one.sign === sign;
  // Where FR-1 reads as a criterion, so does FR-2, however it is worded.
  const families = new Set(found.flatMap((one) => (one.id && isFirm(one) ? words.familyOf(one.id) : [])));
  return withoutMentions(found.filter((one) => isFirm(one) || (one.id && families.has(words.familyOf(one.id)))));
}

/** Notes, tasks and tables of results speak of criteria that stand elsewhere in the file. */
function withoutMentions(found: Signed[]): Signed[] {
  const best = new Map<string | undefined, number>();
  for (const { id, standing } of found) if (id) best.set(id, Math.max(standing, best.get(id) ?? standing));
  // Beside a list that has no ids, a task's "AC-2" means its second item.
  const listed = found.filter(({ standing }) => standing >= STANDING.section);
  const isByPosition = listed.length > 0 && listed.every(({ id }) => id === undefined);
  return found.filter(({ id, standing, text, cites = words.citedId(text) }) =>
    id === undefined
      ? !best.has(cites) || words.hasOutcome(text)
      : standing === best.get(id) && !(isByPosition && standing === STANDING.aside),
  );
}

function visit(block: Block, around: Around): Signed[] {
  if (block.kind === 'code') return inFence(block, around);
  if (block.kind === 'row') return inRow(block, around);
  const { text, kind, children } = block;
  const { inSection } = around;
  const isTitle = kind === 'heading' || kind === 'label' || (children.length > 0 && !block.isCheckbox);
  const whole = wholeText(block);
  const found = (sign: Signed['sign'], more: Partial<Found> = {}): Signed[] => {
    const bold = [...everyBlock([block])].flatMap((one) => one.bold);
    const place = inSection ? 'section' : around.isAside ? 'aside' : 'anywhere';
    const standing = STANDING[place] + Number(kind === 'heading');
    return [{ text: whole, line: block.line, group: around.group, bold, sign, standing, ...more }];
  };
  const withBody = (title: string) => titled(title, oneLine(whole.slice(text.length)));
  const inside = (more: Partial<Around> = { group: text }) =>
    children.flatMap((child) => visit(child, { ...around, ...more }));

  const written = idOf(block, inSection);
  const name = words.scenarioName(text);
  if (written) {
    const below = [...everyBlock(children)];
    const holdsIds = below.some((one) => {
      const id = words.leadingId(one.text, one.bold);
      return id && (id.isAc || one.kind === 'heading');
    });
    const isStory = STORY_ID.test(written.id) || block.rank === 1;
    const mayBeStory = !written.isAc && (!inSection || (kind === 'heading' && isStory));
    const parts = holdsIds || mayBeStory ? inside() : [];
    const firm = parts.filter(({ sign }) => sign === 'criterion');
    // Under "S1: Sign in", Given, When and Then are its own steps.
    const isDivided = holdsIds || isStory || below.some(isTitleOfCriteria);
    const ownsSteps = !isDivided && (firm.length === 1 || (firm.length > 1 && SCENARIO_ID.test(written.id)));
    if (firm.length > 0 && !ownsSteps) return parts;
    const sign =
      written.isAc || inSection || ownsSteps || words.isBehaviour(written.rest) ? 'criterion' : 'requirement';
    return found(sign, { id: written.id, text: withBody(written.rest) });
  }
  if (name !== undefined) {
    const named = words.leadingId(name);
    return found('criterion', { id: named?.id, name: name || undefined, text: withBody(named?.rest ?? name) });
  }
  if (isTitle && words.isExcludedTitle(text)) return [];
  // The product may well be about notes or tasks, so what is plainly a criterion counts there too.
  if (isTitle && block.rank !== 1 && words.isAsideTitle(text)) {
    return inside({ inSection: false, isAside: true }).filter(({ sign }) => sign === 'criterion');
  }
  if (isTitle && words.isCriteriaTitle(text)) {
    const listed = inside({ inSection: true, isAside: false });
    return listed.length > 0 ? listed : children.flatMap((child) => asProse(child, around));
  }
  if (kind === 'heading' || kind === 'label') {
    const parts = inside();
    const numbered = words.withoutNumber(text);
    const isNamed = numbered !== undefined || (kind === 'heading' && children.length > 0);
    return inSection && isNamed && parts.length === 0 && children.every((child) => child.kind === 'text')
      ? found('criterion', { name: numbered ?? text, text: withBody(numbered ?? text) })
      : parts;
  }
  if (words.isBehaviour(whole)) return found('criterion');
  if (children.some(standsAlone)) return inside();
  if (inSection && (kind === 'item' || words.isRequirement(text) || (words.stepOf(text) && words.hasOutcome(whole))))
    return found('criterion');
  const parts = inside();
  if (parts.length > 0) return parts;
  if (kind === 'item' && !around.isAside && words.isRequirement(text) && /\bshall\b/i.test(text))
    return found('criterion');
  return words.isRequirement(text) ? found('requirement') : block.isCheckbox ? found('checkbox') : [];
}

function idOf({ text, bold, kind, rank }: Block, inSection: boolean): words.WrittenId | undefined {
  const leading = words.leadingId(text, bold);
  const trailing = inSection || kind === 'heading' ? words.trailingId(text) : undefined;
  if (!leading || leading.isAc) return leading ?? trailing;
  // "SPEC-7: Acceptance criteria" is a title.
  if ((rank === 1 || STORY_ID.test(leading.id)) && kind === 'heading' && words.isCriteriaTitle(text)) return undefined;
  // In "S1: AC-7 - Sign in", S1 only counts the scenarios.
  const inner = SCENARIO_ID.test(leading.id) ? words.leadingId(leading.rest) : undefined;
  return inner?.isAc ? inner : leading;
}

function isTitleOfCriteria({ text, rank }: Block): boolean {
  return rank !== undefined && (words.isCriteriaTitle(text) || words.scenarioName(text) !== undefined);
}

function standsAlone(block: Block): boolean {
  const { text, bold, isCheckbox } = block;
  return Boolean(isCheckbox || words.leadingId(text, bold)?.isAc || words.scenarioName(text) !== undefined);
}

/** A section with no list may hold a sentence that says what should happen. */
function asProse(block: Block, { group }: Around): Signed[] {
  const { kind, text, line, bold } = block;
  const states = kind === 'text' && /\b(should|must|shall|when|if)\b|[야한된]다\.?$|应|必须/i.test(text);
  return states ? [{ text, line, bold, group, sign: 'criterion', standing: STANDING.section }] : [];
}

function inRow({ cells = [], line, bold }: Block, { inSection, group }: Around): Signed[] {
  const ids = cells.map(([header, text], index) =>
    index === 0 || /^(id|ac)\b|编号/i.test(header) ? words.leadingId(text) : undefined,
  );
  const written = ids.find(Boolean);
  const said = cells
    .map(([header, text], index) => ({ header, text: ids[index]?.rest ?? text, hadId: ids[index] !== undefined }))
    .filter(({ header, text, hadId }) => text && (hadId || !isBookkeeping(header, text)));
  const text = said
    .map((cell) => (said.length > 1 && !cell.hadId ? `${cell.header}: ${cell.text}` : cell.text))
    .join('; ');
  const saysSo = cells.some(([header]) => words.isOutcomeHeader(header) || words.isCriteriaTitle(header));
  const sign = written?.isAc || inSection || saysSo ? 'criterion' : written && 'requirement';
  const standing = STANDING[inSection ? 'section' : 'anywhere'] - 1;
  const cites = words.citedId(cells[0]?.[1] ?? '');
  return sign ? [{ id: written?.id, text, line, bold, group, sign, standing, cites }] : [];
}

/** Ticking a row off does not change its criterion. */
function isBookkeeping(header: string, text: string): boolean {
  return BOOKKEEPING.test(header) && text.length <= 12 && !/["“`]/.test(text);
}

function inFence({ text, line, language = '' }: Block, around: Around): Signed[] {
  const saysGherkin = /^(gherkin|feature|cucumber)\b/.test(language);
  if (!saysGherkin && !/^(|te?xt|plain\w*)$/.test(language)) return [];
  const { gherkinInFence } = require('./gherkin') as typeof import('./gherkin');
  const scenarios = gherkinInFence(text, line);
  if (scenarios)
    return scenarios.map((one) => ({
      ...one,
      group: one.group ?? around.group,
      sign: 'criterion',
      standing: STANDING.anywhere,
    }));
  // Steps with no scenario round them, or with wrapped lines, are not Gherkin to its parser.
  return saysGherkin || around.inSection ? outlineOfLines(text, line).flatMap((block) => visit(block, around)) : [];
}

function titled(title: string, body: string): string {
  return title && body && /[\p{L}\p{N}]$/u.test(title) && !words.stepOf(title)
    ? `${title}: ${body}`
    : oneLine(`${title} ${body}`);
}
