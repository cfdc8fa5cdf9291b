// The keys of a scenario file, of a flow, and those that any step may carry.
import type { z } from 'zod';
import { commandSchema, execSchema } from './exec';
import { kit } from './kit';

const { map, filledText, oneOf, oneOrMore, record, steps } = kit;

const tag = kit.scalar('a tag', { type: ['string', 'number'] }, (text, refuse) =>
  /^@?[^\s@]+$/.test(text) ? text.replace(/^@?/, '@') : refuse('a tag is one word'),
);

/** Keys that a file may hold for all of its `scenarios`. */
export const sharedKeys = {
  tags: oneOrMore(tag).or(kit.z.tuple([])).describe('Playwright tags; the @ is optional'),
  intent_source: oneOf(['acceptance', 'recording', 'inferred', 'baseline']).describe(
    'Where the expected values come from; left out, a person wrote them',
  ),
  spec: filledText.describe('The criteria file, relative to this one'),
  acceptance_refs: oneOrMore(filledText).or(kit.z.tuple([])).describe('The criteria that the scenario covers'),
  ac_hash: kit.json.describe("The cited criteria's text when the scenario was promoted"),
  platforms: oneOrMore(oneOf(['web', 'android', 'ios'])).describe('Where the scenario runs; web by default'),
  before: steps.describe('Steps to run first'),
  after: steps.describe('Steps to run last, also after a failure'),
  examples: kit.z.array(record(kit.raw)).min(1).describe('One test for each row; read a column as ${column}'),
  as: filledText.describe("A name from the config's roles, or none"),
  actors: record(filledText).describe("Several people at once: each one's name and role"),
  use: record(kit.json).describe("Playwright's options, such as viewport or locale"),
  timeout: kit.duration.describe("The test's time limit"),
  skip: filledText.describe('The reason for skipping it'),
  lock: oneOrMore(filledText).describe('Tests that share a lock never run at the same time'),
};

export const scenarioKeys = {
  title: filledText.describe("The test's title; the file name by default"),
  id: filledText.describe('A stable name; a slug of the title by default'),
  ac: filledText.describe('The criterion that an exec, command or manual case stands for'),
  derived: kit.text.describe("How a case's expected values follow from the criterion"),
  confirm: oneOf(['required']).describe("In a candidate: a person has to confirm this case's expectations"),
  steps: steps.describe('What to do and what to expect'),
  exec: execSchema.describe('A program or a server to run in a folder of its own, and what to expect of it'),
  command: commandSchema.describe('A program to run in the project root; it passes on exit 0'),
  manual: filledText.describe('Why a person has to check this'),
  ...sharedKeys,
};

/** A scenario has exactly one of these. */
export const BODIES = ['steps', 'exec', 'command', 'manual'] as const;

export const scenarioSchema = map(scenarioKeys).partial();
export type Scenario = z.output<typeof scenarioSchema>;

export const listKeys = {
  title: filledText.describe('A title for the group'),
  scenarios: kit.z.array(kit.raw).min(1, 'the list of scenarios is empty'),
  ...sharedKeys,
};

export const flowSchema = map({
  title: filledText.optional(),
  params: kit.z.array(kit.name).optional().describe('The names that a caller gives in `with`'),
  steps,
});

export const commonStepKeys = {
  note: kit.text.describe('A remark, shown with the step'),
  actor: filledText.describe('Which of the actors takes this step'),
  ac: filledText.describe('The criterion that this step checks'),
  timeout: kit.duration.describe('How long this step may wait'),
  by: oneOf(['human', 'agent']).describe('Who wrote this step'),
  derived: kit.text.describe('How the expected value follows from the criterion'),
  confirm: oneOf(['required']).describe('In a candidate: a person has to confirm this assertion'),
};

export const commonStepSchema = map(commonStepKeys).partial();
