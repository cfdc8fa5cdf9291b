// The dialog, tab or download that an action is said to bring about.
import { AsyncLocalStorage } from 'node:async_hooks';
import { text as readText } from 'node:stream/consumers';
import type { Dialog, Download, Page } from '@playwright/test';
import { formatDuration } from '../../format/duration';
import { includesText, isMatch, showMatch } from '../../format/pattern';
import { StepError } from '../../steps/step-error';
import type { Call, Effects } from '../driver';
import { poll } from '../poll';
import type { WebSession } from './session';

export async function withEffects(session: WebSession, effects: Effects, call: Call, act: () => Promise<unknown>) {
  const { dialog, opens_tab, download } = effects;
  if (!dialog && !opens_tab && !download) return void (await act());

  const { context } = session;
  const seen: { message?: Promise<string>; tab?: Page; download?: Download } = {};
  // The action does not end while its dialog is open, so the answer cannot wait for it.
  // Bound, so that Playwright counts the answer as part of this step.
  const onDialog = AsyncLocalStorage.bind((opened: Dialog) => {
    seen.message = answer(opened, dialog!, call);
    seen.message.catch(() => {});
  });
  const onPage = (page: Page) => void (seen.tab ??= page);
  const onDownload = (file: Download) => void (seen.download ??= file);
  if (dialog) context.once('dialog', onDialog);
  context.on('page', onPage).on('download', onDownload);

  async function awaited<T>(what: string, look: () => T | undefined): Promise<T> {
    const happened = await poll(call, look, (value) => value !== undefined);
    if (happened === undefined) throw new StepError('no_effect', `no ${what} within ${formatDuration(call.wait)}`);
    return happened;
  }

  try {
    await act();
    if (dialog) checkMessage(dialog, await awaited('dialog opened', () => seen.message));
    if (download) await checkDownload(download, await awaited('download began', () => seen.download));
    if (opens_tab) session.useTab(await awaited('tab opened', () => seen.tab), opens_tab);
  } finally {
    context.off('dialog', onDialog).off('page', onPage).off('download', onDownload);
  }
}

async function answer(opened: Dialog, how: NonNullable<Effects['dialog']>, call: Call): Promise<string> {
  if (how === 'dismiss' || (typeof how === 'object' && how.dismiss !== undefined)) await call.at(opened).dismiss();
  else await call.at(opened).accept((typeof how === 'object' ? how.accept : undefined) ?? opened.defaultValue());
  return opened.message();
}

export function checkMessage(how: NonNullable<Effects['dialog']>, message: string): void {
  if (typeof how === 'string' || how.message === undefined || isMatch(how.message, message)) return;
  throw new StepError('mismatch', 'the dialog says something else', {
    expected: showMatch(how.message),
    received: JSON.stringify(message),
  });
}

async function checkDownload({ name, contains = [] }: NonNullable<Effects['download']>, file: Download): Promise<void> {
  const actualName = file.suggestedFilename();
  if (name !== undefined && !isMatch(name, actualName)) {
    const values = { expected: showMatch(name), received: JSON.stringify(actualName) };
    throw new StepError('mismatch', 'the download has another name', values);
  }
  const failure = await file.failure();
  if (failure) throw new StepError('no_effect', `the download of ${actualName} failed: ${failure}`);
  const content = contains.length > 0 ? await readText(await file.createReadStream()) : '';
  const missing = contains.find((part) => !includesText(content, part));
  if (missing === undefined) return;
  const values = { expected: `a file with ${showMatch(missing)}`, received: JSON.stringify(content) };
  throw new StepError('mismatch', `${actualName} lacks a text`, values);
}
