// The words by which people mark criteria, in English, Korean and Chinese.

const NUMBERING = /^[^\p{L}[<{]*(?:[一二三四五六七八九十]+[、.]\s*)?/u;

const CRITERIA_TITLE =
  /\bacceptance\s+(criteri|scenario|test|condition|check|requirement)|^(acceptance|criteria|ACs?|conditions of satisfaction|done when)\s*([:：(（]|$)|(인수|수용|수락|승인|완료|합격|검수)\s*(조건|기준|시나리오|테스트)|(验收|驗收|接受|完成)(标准|標準|条件|條件|准则|準則|场景|場景|测试|要求)/i;

const EXCLUDED = String.raw`out[- ]of[- ]scope|not in scope|non[- ]?goals?|(removed|renamed) requirements|traceability( \w+)?|change ?log|(revision|change|version) history|범위 ?(외|밖|제외)|제외 ?(범위|사항)|비목표|非目标|范围外|不在范围.?|变更(记录|历史)`;
const ASIDES = [
  String.raw`glossary|terms|terminology|definitions?|key entities|(open |unresolved )?questions|clarifications|assumptions`,
  String.raw`((technical|design|dev|implementation|additional|other|(\w+ )?acceptance) )?notes?|references|background|context|dependencies|risks`,
  String.raw`tasks( ?/ ?subtasks)?|quality gates?|verification (commands|methods?|evidence)|to-?do|implementation( \w+)?|definition of (done|ready)|(review|quality)\b.*checklist|execution status`,
  String.raw`품질 ?게이트|검증 ?(명령|방법).?|용어.{0,4}|참고.{0,4}|비고|배경|가정|미결.{0,4}|작업( ?(내용|목록))?`,
  String.raw`术语.{0,3}|術語.{0,3}|词汇表|名词解释|备注|参考.{0,2}|背景|假设|任务(列表)?|待定.{0,2}`,
];
const titled = (names: string) => new RegExp(String.raw`^(${names})\s*([(（].*)?[:：]?$`, 'i');
const EXCLUDED_TITLE = titled(EXCLUDED);
const ASIDE_TITLE = titled([EXCLUDED, ...ASIDES].join('|'));

const AC_ID = String.raw`(?:[A-Z][A-Z\d]{0,15}[-_.]){0,3}(?:AC|ac)(?:[-_](?:[A-Z][A-Z\d]{0,15}[-_]){0,4}[A-Z]{0,16}|[ .]?[A-Z]?)#?\d+(?:[.-]\d+)*(?:-?[A-Za-z])?`;
/** With no number, only a colon shows that it is an id. */
const WORDED_ID = String.raw`AC(?:-[A-Z][A-Z\d]{0,15}){1,5}(?=\x60?\s*[:：])`;
const OTHER_ID = String.raw`(?:[A-Z][A-Z\d]{0,15}(?:[-_][A-Z]{1,16}){0,3}[-_]|[A-Z]{1,3})\d+(?:[.-]\d+)*[a-z]?`;
const LEADING_ID = new RegExp(
  String.raw`^[^\p{L}\p{N}"“]{0,6}(?:\d+(?:\.\d+)*[.)]? )?(?:(?:Scenario|시나리오|场景) )?(?:(${WORDED_ID}|${AC_ID})|(${OTHER_ID}))(?![A-Za-z\d])\x60?(\s*(?:[\])】]\s*[:：]?|[:：.、|–—]|-(?= )|$))?\s*`,
  'u',
);
const CITED_ID = new RegExp(String.raw`^\x60?(${AC_ID}|${OTHER_ID})(?![A-Za-z\d])`);
const TRAILING_ID = new RegExp(String.raw`[[(（](${AC_ID})[\])）]\.?$`);

const SCENARIO =
  /^(?:scenario(?: outline)?|시나리오|场景|場景|情景|(?=\D+\d)(?:(?:acceptance )?criterion|(?:인수 ?)?(?:조건|기준)|(?:验收)?标准))\s*#?[\d.一二三四五六七八九十]*\s*(?:[:：–—]|-(?= )|(?<=\d)$)\s*/i;

const STEPS = {
  given: /^(given\b|(주어진|전제|조건|먼저)[\s:：]|假如|假设|假定|给定|前提)/i,
  when: /^(when\b|(만일|만약)[\s:：]|当|當|如果)/i,
  then: /^(then\b|(그러면|결과)[\s:：]|那么|那麼|则|則)/i,
  and: /^((and|but)\b|(그리고|하지만)[\s:：]|并且|並且|而且|同时|但是)/i,
};

const PLACEHOLDER = /\[[^[\]]*\]|<[^<>]*>|\{\{[^{}]*\}\}|\{[^{}:"]*\}|\b(TBD|TODO|TBC|N\/A)\b|待定|待补充|미정/g;
const FILLER =
  /\b(given|when|then|and|but|if|while|where|the|a|an|system|users?|shall|must|should|be|able|to|scenario|none|(first|second|third)? ?criteri(on|a))\b|假如|假设|给定|当|那么|则|系统|应当?|만약|만일|그러면|주어진|조건|시스템은?/gi;

/** Of a table's column. */
export const isOutcomeHeader = (text: string) =>
  stepOf(`${text} `) === 'then' ||
  /^(expected( (result|outcome|behaviou?r)s?)?|(기대|예상) ?결과|[预預]期[结結]果)$/i.test(text);

/** "2. Remove an item" gives "Remove an item"; an unnumbered title gives undefined. */
export const withoutNumber = (text: string) => /^\d{1,3}(?:\.\d+)*(?:[.)] |、)\s*(.+)/.exec(text)?.[1];

export const isCriteriaTitle = (text: string) => isTitle(text) && CRITERIA_TITLE.test(text.replace(NUMBERING, ''));

/** A section whose bullets only look like criteria. */
export const isAsideTitle = (text: string) => isTitle(text) && ASIDE_TITLE.test(text.replace(NUMBERING, ''));

/** One in which not even an id counts. */
export const isExcludedTitle = (text: string) => isTitle(text) && EXCLUDED_TITLE.test(text.replace(NUMBERING, ''));

export interface WrittenId {
  id: string;
  rest: string;
  /** An `AC-1` is a criterion wherever it stands; an `FR-1` may be something else. */
  isAc: boolean;
}

export function leadingId(text: string, bold: string[] = []): WrittenId | undefined {
  const [whole, ac, other, separator] = LEADING_ID.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const rest = text.slice(whole.length);
  const isSetOff =
    separator !== undefined || (rest === '' && /-/.test(other ?? '')) || bold[0]?.startsWith(ac ?? other!);
  // "UTF-8 files are read" and "AC-1 and AC-2 need a server" name no criterion.
  if (!isSetOff && (other || /^([,/~]|(and|or|to|through|is|are|was|has|needs?|covers?)\b)/.test(rest)))
    return undefined;
  return { id: (ac ?? other!).replace(/ #?|#/, '-'), rest, isAc: ac !== undefined };
}

/** The id with which a text such as "S1 passed" or "AC-1 ~ AC-3" begins. */
export function citedId(text: string): string | undefined {
  return CITED_ID.exec(text.slice(0, 200))?.[1];
}

/** What `FR-001` and `FR-002` have in common. */
export const familyOf = (id: string) => id.replace(/[\d.-]*\d[a-z]?$/, '');

export function trailingId(text: string): WrittenId | undefined {
  const match = TRAILING_ID.exec(text.slice(-80));
  return match ? { id: match[1]!, rest: text.slice(0, -match[0].length).trim(), isAc: true } : undefined;
}

/** What follows "Scenario:". The number in "Scenario 2:" is a position, and no id. */
export function scenarioName(text: string): string | undefined {
  const bare = text.slice(0, 300).replace(NUMBERING, '');
  const match = SCENARIO.exec(bare);
  return match ? bare.slice(match[0].length) + text.slice(300) : undefined;
}

export function stepOf(text: string): keyof typeof STEPS | undefined {
  return (Object.keys(STEPS) as (keyof typeof STEPS)[]).find((step) => STEPS[step].test(text));
}

export const hasOutcome = (text: string) => /\b(then|shall)\b|그러면|결과\s*[:：]|那么|那麼|[，, ][则則]/i.test(text);

/** Given/When/Then, or EARS with its keywords in capitals. */
export function isBehaviour(text: string): boolean {
  return (stepOf(text) === 'given' || /^(WHEN|IF|WHILE|WHERE)\b/.test(text)) && hasOutcome(text);
}

export function isRequirement(text: string): boolean {
  return /\b(SHALL|MUST)\b|^(The|When|If|While|Where)\b.*\bshall\b/.test(text);
}

/** Part of a template that nobody filled in. */
export function isUnfilled(text: string): boolean {
  const written = text.replace(PLACEHOLDER, ' ').replace(FILLER, ' ');
  return !/\p{L}/u.test(written) && (!/\d/.test(written) || /^\W*\w+ \d+\W*$/.test(text));
}

function isTitle(text: string): boolean {
  return text.length <= 100 && !/[.。]$/.test(text);
}
