// What a step is. Its schema, its JSON Schema, its entry in the step map and its behaviour follow from this.
import type { z } from 'zod';
import type { Driver } from '../drivers/driver';
import type { Kit } from '../format/kit';
import type { Target } from '../format/target';

export type StepKind = 'goto' | 'action' | 'expect' | 'data' | 'custom' | 'exec';

export interface StepContext {
  driver: Driver;
  /** How long this step may wait, in milliseconds. */
  wait: number;
  /** The step's own `timeout`, where it has one. */
  timeout: number | undefined;
  signal: AbortSignal;
  /** Runs the steps inside this one; `wait` shortens their waits. */
  runInner(options?: { wait: number }): Promise<void>;
  capture(name: string, value: unknown): void;
  env(name: string): string;
  /** The absolute path of a file named relative to this step's YAML. */
  resolveFile(name: string): string;
  fixtures: Record<string, unknown>;
}

export interface StepDefinition<Args = Record<string, unknown>> {
  verb: string;
  kind: StepKind;
  summary: string;
  /** The verb and its sibling keys. */
  keys(s: Kit): z.ZodRawShape;
  /** What the title says after the verb. */
  title?(args: Args): string;
  /** The element that the step is about. */
  target?(args: Args): Target | undefined;
  /** What is wrong with these keys together. */
  mistake?(args: Args): string | undefined;
  /** Names that later steps may read. */
  captures?(args: Args): string[];
  /** Environment variables that it reads, apart from `${env.X}`. */
  secrets?(args: Args): string[];
  /** Files that must exist, relative to the YAML. */
  files?(args: Args): string[];
  /** The key that holds steps of its own. */
  inner?: { key: string; only?: StepKind };
  /** Fixtures of the user's `test` that it needs. */
  fixtures?: readonly string[];
  /** Runs before the scenario's first step. */
  prepare?(args: Args, driver: Driver): Promise<void>;
  run(args: Args, context: StepContext): Promise<unknown>;
}

export function step<Shape extends z.ZodRawShape>(
  definition: Omit<StepDefinition<z.output<z.ZodObject<Shape>>>, 'keys'> & { keys(s: Kit): Shape },
): StepDefinition {
  return definition as StepDefinition;
}
