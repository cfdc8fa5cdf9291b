// An acceptance criterion, as the rest of Provewright sees it.

export interface Criterion {
  id: string;
  /** The file gives it no id, so this one was made from its name or its words. */
  derived: boolean;
  /** On one line, without its id, checkbox and emphasis. */
  text: string;
  line: number;
  /** The story, requirement or rule that it stands under. */
  group?: string;
  /** What it puts in quotes, backticks or bold: names of controls, and messages. */
  quoted: string[];
  /** A short hash of each answer that concerns it. */
  answers?: string[];
}

/** What a reader finds, before every criterion has an id of its own. */
export interface Found extends Pick<Criterion, 'text' | 'line' | 'group'> {
  id?: string;
  name?: string;
  bold?: string[];
}

export class UnreadableCriteria extends Error {
  constructor(
    readonly code: 'unreadable_file' | 'limit_exceeded' | 'gherkin_syntax',
    message: string,
    readonly fix?: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export const SHAPES = `These shapes are read, in English, Korean or Chinese:
  - AC-1: Given ..., when ..., then ...      an id that starts an item, heading, paragraph or table row
  ## Acceptance criteria                     a list, checkboxes or a table under such a heading or bold label
  1. **Given** ..., **When** ..., **Then**   Spec Kit
  1. WHEN ... THE system SHALL ...           Kiro and EARS
  #### Scenario: A name                      OpenSpec
  Scenario: A name                           Gherkin, in a .feature file or a fence
An item that holds only placeholders, such as [expected outcome], does not count.`;

const QUOTED =
  /"([^"]+)"|“([^“”]+)”|‘([^‘’]+)’|「([^「」]+)」|『([^『』]+)』|【([^【】]+)】|«([^«»]+)»|`([^`]+)`|(?<![A-Za-z\d])'([^']+)'(?![A-Za-z\d])/g;

export function quotedIn(text: string): string[] {
  return [...text.matchAll(QUOTED)].map((match) => match.slice(1).find(Boolean)!.trim()).filter(Boolean);
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** Wrapping a line anew changes no criterion, even in a script that has no spaces. */
export function withoutSpaces(text: string): string {
  return text.replace(/(?<!\w)\s+|\s+(?!\w)/g, '');
}
