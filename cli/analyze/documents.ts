// The documents that say what an app should do, the most binding first.
import type { Document } from './analysis';

const TEXT = /\.(md|markdown|mdx|txt|rst|adoc|pdf|docx?|feature)$|(^|\/)readme$/i;
/** A list of Python packages, a fixture, a form for issues. */
const LOOK_ALIKE =
  /requirements[\w.-]*\.txt$|(^|\/)requirements\/[^/]+\.txt$|template|(^|\/)(third[_-]?party|fastlane)\//i;
const KINDS: [Document['kind'], RegExp][] = [
  ['prd', /\bprds?\b|product requirements?|기획서|产品需求|產品需求/],
  [
    'requirements',
    /\b(requirements?|srs|brd|user stor(y|ies)|acceptance|use cases?)\b|요구 ?사항|인수 ?조건|需求|验收/,
  ],
  ['spec', /\b(specs?|specifications?|feature$)\b|명세|规格|規格/],
  ['test_plan', /\b(test|qa) ?(plans?|cases?|scenarios?)\b|테스트 ?(계획|케이스)|测试(计划|用例)/],
  ['readme', /^readme\b/],
];

/** By its name or else its folder's; then the shallower first. */
export function rankDocuments(files: string[]): Document[] {
  const ranked = files.flatMap((file) => {
    if (!TEXT.test(file) || LOOK_ALIKE.test(file)) return [];
    const names = file
      .normalize('NFC')
      .replace(/(?<=[a-z])(?=[A-Z])|[_.-]/g, ' ')
      .toLowerCase()
      .split('/');
    const ranks = names.toReversed().map((name) => KINDS.findIndex(([, pattern]) => pattern.test(name)));
    const rank = ranks.slice(0, 3).find((one) => one >= 0);
    return rank === undefined ? [] : { file, rank, depth: names.length };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank || a.depth - b.depth || a.file.length - b.file.length)
    .map(({ file, rank }) => ({ kind: KINDS[rank]![0], file }));
}
