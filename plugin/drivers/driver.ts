// What a platform must be able to do. Steps are written once, against this.
import type { APIRequestContext, BrowserContext, Page } from '@playwright/test';
import type { ExpectedResponse, PlannedRequest } from '../format/http';
import type { Json } from '../format/kit';
import type { Match } from '../format/pattern';
import type { Target } from '../format/target';
import type { Answer } from '../steps/http-answer';

/** One step's view of a platform. Each method waits as long as the step may, and fails with a StepError. */
export interface Driver {
  goto(url: string, status?: number): Promise<void>;
  traverse(where: 'reload' | 'back' | 'forward'): Promise<void>;
  switchTab(name: string): Promise<void>;
  closeTab(name?: string): Promise<void>;
  /** Without a target, it acts on whatever has the focus. */
  act(target: Target | undefined, action: Action, effects: Effects): Promise<void>;
  expect(target: Target, checks: Check[]): Promise<void>;
  expectUrl(url: Match): Promise<void>;
  expectTitle(title: Match): Promise<void>;
  expectResponse(which: ResponseFilter, expected: ExpectedResponse): Promise<void>;
  appears(target: Target, within: number): Promise<boolean>;
  read(target: Target, attribute?: string): Promise<string>;
  request(request: PlannedRequest & { url?: string }): Promise<Answer>;
  mock(mock: Mock): Promise<void>;
  installClock(): Promise<void>;
  setClock(time: string): Promise<void>;
  advanceClock(milliseconds: number): Promise<void>;
  /** Hands the platform's own objects to a project's step. */
  custom(
    run: (handles: { page: Page; context: BrowserContext; request: APIRequestContext }) => unknown,
  ): Promise<unknown>;
}

/** What a driver is told about the step that it serves. */
export interface Call {
  wait: number;
  /** How long a page may take to load. */
  loadWait: number;
  signal: AbortSignal;
  /** The same object, whose methods are called from the step's place in the YAML. */
  at<T extends object>(object: T): T;
}

export interface PointerOptions {
  button?: 'left' | 'right' | 'middle';
  modifiers?: ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[];
  position?: { x: number; y: number };
}

export type Action =
  | { type: 'click' | 'dblclick' | 'hover'; options: PointerOptions }
  | { type: 'fill' | 'type'; text: string }
  | { type: 'clear' | 'check' | 'uncheck' | 'scroll_to' }
  | { type: 'select'; options: string[] }
  | { type: 'press'; key: string }
  | { type: 'upload'; files: string[] }
  | { type: 'drag'; to: Target };

export interface Effects {
  dialog?: 'accept' | 'dismiss' | { accept?: string | null; dismiss?: boolean | null; message?: Match };
  opens_tab?: string;
  download?: { name?: Match; contains?: string[] };
}

export type Check =
  | { type: 'visible' | 'enabled' | 'checked' | 'focused'; is: boolean }
  | { type: 'text' | 'value'; is: Match | Match[] }
  | { type: 'contains' | 'not_contains'; is: Match[] }
  | { type: 'matches' | 'aria' | 'screenshot'; is: string }
  | { type: 'count'; is: number | { min?: number; max?: number } }
  | { type: 'attribute'; is: Record<string, Match | boolean> };

export interface ResponseFilter {
  method?: string;
  path?: Match;
  url?: Match;
}

export interface Mock {
  url: Match;
  method?: string;
  status?: number;
  headers?: Record<string, string>;
  json?: Json;
  body?: string;
  abort?: boolean;
}
