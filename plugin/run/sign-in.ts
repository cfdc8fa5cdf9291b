// Gives a browser session a role. A flow signs in once a worker, in a context of its own that leaves no record.
import fs from 'node:fs';
import path from 'node:path';
import type { BrowserContext } from '@playwright/test';
import { type Plan, type StepList } from '../compile/plan';
import type { Role } from '../config/options';
import type { Settings } from '../config/settings';
import { poll } from '../drivers/poll';
import { WebSession } from '../drivers/web/session';
import { isNamedLikeSecret, redactor } from '../evidence/redact';
import { holesIn } from '../format/holes';
import { StepError } from '../steps/step-error';
import { Actor, type BorrowedSignIn } from './actor';
import type { Observer } from './observer';
import type { Stage } from './stage';
import { StepRunner } from './step-runner';
import { Values } from './values';

type State = Awaited<ReturnType<BrowserContext['storageState']>>;
type FlowRole = Extract<Role, { flow: string }>;

interface SignedIn {
  state: State;
  /** The path of the page on which the flow entered its credentials. */
  formPath: string | undefined;
}

export interface SignInContext {
  stage: Stage;
  plan: Plan;
  signal: AbortSignal;
  fixtures: Record<string, unknown>;
  observer: Observer;
}

const NOBODY: State = { cookies: [], origins: [] };

const signedIn = new Map<string, SignedIn>();

export function forgetSignIns(): void {
  signedIn.clear();
}

export async function giveRole(
  session: WebSession,
  name: string,
  context: SignInContext,
): Promise<BorrowedSignIn | undefined> {
  const { stage } = context;
  const role = stage.settings.options.roles?.[name];
  const apply = (state: State | string) => stage.offstage(() => session.context.setStorageState(state));
  if (!role) return void (await apply(NOBODY));
  if ('storageState' in role) {
    const file = path.resolve(stage.settings.rootDir, role.storageState);
    if (fs.existsSync(file)) return void (await apply(file));
    throw new StepError('missing_setting', `the role ${name} needs ${role.storageState}, and there is no such file`);
  }

  const key = `${name} ${stage.baseURL}`;
  async function renew(): Promise<void> {
    signedIn.delete(key);
    signedIn.set(key, await signIn(role as FlowRole, context.plan.signIns[name]!, context));
    await apply(signedIn.get(key)!.state);
  }
  const earlier = signedIn.get(key);
  if (!earlier || earlier.state.cookies.some(({ expires }) => expires > 0 && expires * 1000 < Date.now()))
    return void (await renew());
  await apply(earlier.state);
  return { renew, hasExpired: (error) => stage.offstage(() => looksSignedOut(session, earlier, error)) };
}

/** The values that a role's sign-in must keep to itself. */
export function secretsOfRole(name: string, plan: Plan, settings: Settings): string[] {
  const role = settings.options.roles?.[name];
  return role && 'flow' in role ? secretsOf(role, plan.signIns[name]!) : [];
}

function secretsOf(role: FlowRole, flow: StepList): string[] {
  const given = Object.entries(role.with ?? {}).map(([param, value]) => [param, String(value ?? '')] as const);
  const named = given
    .flatMap(([, value]) => holesIn(value))
    .flatMap((hole) => /^env\.(\w+)$/.exec(hole ?? '')?.[1] ?? []);
  const literal = given.filter(([param, value]) => isNamedLikeSecret(param) && holesIn(value).length === 0);
  return [
    ...[...flow.secrets, ...named].map((name) => process.env[name] ?? ''),
    ...literal.map(([, value]) => value),
  ].filter(Boolean);
}

async function signIn(
  role: FlowRole,
  flow: StepList,
  { stage, signal, fixtures, observer }: SignInContext,
): Promise<SignedIn> {
  const { browser, offstage, baseURL } = stage;
  const values = new Values(stage.testInfo, stage.settings);
  values.capture('role', values.fill(role.with ?? {}));
  const secrets = secretsOf(role, flow);
  const context = await offstage(() =>
    browser.newContext({ storageState: undefined, recordHar: undefined, recordVideo: undefined }),
  );
  try {
    // Playwright starts to trace every context of a traced test.
    await offstage(() => context.tracing.stop());
    const actor = new Actor(new WebSession(await offstage(() => context.newPage()), baseURL), secrets);
    const { session } = actor;
    observer.witness.watch(context);
    const runner = new StepRunner({
      stage,
      values,
      actor: () => actor,
      redact: redactor(secrets),
      offstage: true,
      fixtures,
      observer,
    });
    await runner.run(flow.steps, { phase: 'sign_in', signal }).catch(async (error: unknown) => {
      // While the page is still open.
      await observer.testify();
      throw error;
    });
    observer.witness.forgetSteps();

    // A flow may end on the click that signs in, before the answer has come and been stored.
    await poll({ wait: 5000, signal }, () => session.awaited.size === 0);
    const read = () => offstage(() => context.storageState({ indexedDB: true }));
    return {
      state: await poll({ wait: 1000, signal }, read, (state) => state.cookies.length + state.origins.length > 0),
      formPath: session.firstFormPath,
    };
  } finally {
    await offstage(async () => {
      await Promise.all(context.pages().map((page) => page.close()));
      // Playwright expects to stop the trace that it started.
      await context.tracing.start();
      await context.close();
    });
  }
}

async function looksSignedOut(session: WebSession, { formPath }: SignedIn, error: unknown): Promise<boolean> {
  const { page, responses, askedFor } = session;
  const sentToForm = new URL(page.url()).pathname === formPath && askedFor?.pathname !== formPath;
  const refused = session.expectedStatus !== 401 && responses.some((response) => response.status() === 401);
  if (sentToForm || refused || error === undefined) return sentToForm || refused;
  const status = error instanceof StepError ? error.facts.status : undefined;
  return (
    status === 401 ||
    (await page
      .locator('input[type=password]')
      .filter({ visible: true })
      .count()
      .catch(() => 0)) > 0
  );
}
