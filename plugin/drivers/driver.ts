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
  custom(run: (handles: Handles) => unknown): Promise<unknown>;
  /** Left out in a browser. */
  phone?: PhoneDriver;
}

/** What only a phone can do. */
export interface PhoneDriver {
  launch(permissions?: Permissions): Promise<void>;
  stop(): Promise<void>;
  reset(): Promise<void>;
  openLink(url: string): Promise<void>;
  /** `direction` is the finger's. */
  swipe(direction: Direction, on?: Target): Promise<void>;
  hideKeyboard(): Promise<void>;
  rotate(to: 'portrait' | 'landscape'): Promise<void>;
}

export type Direction = 'up' | 'down' | 'left' | 'right';
/** What is done with the system's permission dialogs; `manual` leaves them to the steps. */
export type Permissions = 'accept' | 'deny' | 'manual';

declare global {
  namespace WebdriverIO {
    // Filled in by webdriverio's own declarations, which a project without phones does not have.
    interface Browser {}
  }
}

export interface Handles {
  /** In a browser only. */
  page: Page;
  context: BrowserContext;
  request: APIRequestContext;
  /** On a phone only. */
  driver?: WebdriverIO.Browser;
}

/** What a driver is told about the step that it serves. */
export interface Call {
  wait: number;
  /** How long a page may take to load. */
  loadWait: number;
  signal: AbortSignal;
  /** The same object, whose methods are called from the step's place in the YAML. */
  at<T extends object>(object: T): T;
  /** The absolute path of a file named relative to the step's YAML. */
  resolveFile?(name: string): string;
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
  | { type: 'long_press'; duration?: number }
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
