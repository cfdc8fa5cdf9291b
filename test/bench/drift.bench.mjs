// The element matcher on real pairs of releases: each labelled locator is surveyed in the old one and sought in the new.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { REPO } from '../support/sandbox.mjs';
import { unpack } from './unpack.mjs';

const require = createRequire(import.meta.url);
const { findCounterpart } = require('../../dist/plugin/drivers/web/counterpart.js');
const { registerEngine } = require('../../dist/plugin/drivers/web/engine.js');
const { locate } = require('../../dist/plugin/drivers/web/locate.js');
const { registerSurveyEngine, surveyAround, surveyPage } = require('../../dist/plugin/drivers/web/survey.js');
const { targetFromLocator } = require('../../dist/plugin/match/locator-text.js');

const CONTROL = /^(button|link|textbox|searchbox|checkbox|combobox)$/;
const ORIGIN = 'http://127.0.0.1';
const SHARED = process.env.PROVEWRIGHT_DRIFT_LABELS ?? path.join(REPO, '../shared/drift/sb-admin-2.json');
const OWN = fs.readdirSync(import.meta.dirname).filter((name) => /^drift-.*\.json$/.test(name));

export default async function () {
  await Promise.all([registerEngine(), registerSurveyEngine()]);
  const browser = await chromium.launch({ executablePath: process.env.PROVEWRIGHT_CHROMIUM });
  const rows = [];
  try {
    for (const file of [SHARED, ...OWN.map((name) => path.join(import.meta.dirname, name))]) {
      if (fs.existsSync(file)) rows.push(...(await measure(browser, JSON.parse(fs.readFileSync(file, 'utf8')))));
      else console.log(`Not measured: ${file} is absent. Set PROVEWRIGHT_DRIFT_LABELS to its path.`);
    }
  } finally {
    await browser.close();
  }
  return rows;
}

async function measure(browser, labels) {
  const [oldSite, newSite] = [await open(browser, labels.old), await open(browser, labels.new)];
  const results = { 'with memory': [], 'without memory': [] };
  console.log(`\n${labels.old} -> ${labels.new}`);
  for (const label of labels.elements) {
    const target = targetFromLocator(label.locator);
    const oldPage = await oldSite(label.oldPage, label.clicksBeforeOld);
    const page = await newSite(label.newPage, label.clicksBeforeNew);
    const was = locate(oldPage, target, 'read');
    const truth = label.counterpart === 'gone' ? undefined : page.locator(label.counterpart);
    if ((await was.count()) !== 1) throw new Error(`${label.locator} is not unique in the old page`);
    if (truth && (await truth.count()) !== 1) throw new Error(`${label.counterpart} is not unique in the new page`);
    // A target that still finds one element never reaches the matcher.
    if ((await locate(page, target, 'read').count()) === 1) continue;

    const memory = await surveyAround(was, { timeout: 10_000 });
    const outcomes = [];
    for (const [mode, before] of [
      ['with memory', memory],
      ['without memory', undefined],
    ]) {
      const answer = await findCounterpart(page, { target, purpose: 'read', before });
      const isRight = answer.target && truth && (await locate(page, answer.target, 'read').and(truth).count()) === 1;
      const outcome = answer.verdict === 'moved' ? (isRight ? 'right' : 'WRONG') : answer.verdict;
      results[mode].push({ isGone: !truth, outcome });
      outcomes.push(outcome.padEnd(6));
    }
    console.log(`  ${truth ? 'moved' : 'gone '} | ${outcomes.join(' | ')} | ${label.what}: ${label.locator}`);
  }
  const pages = new Set(labels.elements.map((label) => label.newPage));
  return [
    ...Object.entries(results).map(([mode, all]) => summarise(labels.id, mode, all)),
    await measureRemovals(labels.id, newSite, pages),
  ];
}

/** Needs no labels: each control in turn is taken off its page, and nothing else may then be offered for it. */
async function measureRemovals(id, site, files) {
  const tally = { removed: 0, withMemory: 0, without: 0 };
  const seen = new Set();
  for (const file of files) {
    const page = await site(file);
    for (const { role, name, visible } of (await surveyPage(page)).elements) {
      if (!visible || !name || !CONTROL.test(role) || seen.has(`${role} ${name}`)) continue;
      const target = { role, name };
      const control = locate(page, target, 'read');
      if ((await control.count()) !== 1) continue;
      seen.add(`${role} ${name}`);
      const memory = await surveyAround(control, { timeout: 10_000 });
      const restore = await control.evaluateHandle((element) => {
        const gap = new Comment();
        element.replaceWith(gap);
        return () => gap.replaceWith(element);
      });
      tally.removed++;
      for (const [mode, before] of [
        ['withMemory', memory],
        ['without', undefined],
      ]) {
        const answer = await findCounterpart(page, { target, purpose: 'read', before });
        if (answer.verdict !== 'moved') continue;
        tally[mode]++;
        console.log(`  removed | WRONG ${mode} | ${file}: ${role} "${name}" -> ${JSON.stringify(answer.target)}`);
      }
      await restore.evaluate((run) => run());
    }
  }
  return {
    name: `Drift, ${id}, controls removed one by one`,
    measured: `of ${tally.removed}, another was offered for ${tally.withMemory} with memory and ${tally.without} without`,
    target: 'none with memory',
    met: tally.withMemory === 0,
  };
}

function summarise(id, mode, all) {
  const count = (isGone, outcome) =>
    all.filter((one) => one.isGone === isGone && (!outcome || one.outcome === outcome)).length;
  const [moved, right, gone] = [count(false), count(false, 'right'), count(true)];
  const wrong = count(false, 'WRONG') + count(true, 'WRONG');
  const needed = mode === 'with memory' ? 0.85 : 0;
  return {
    name: `Drift, ${id}, ${mode}`,
    measured:
      `${right}/${moved} matched (${Math.round((100 * right) / moved)}%), ${wrong} wrongly, ` +
      `${count(false, 'gone')} called gone; ${gone - count(true, 'WRONG')}/${gone} gone left alone`,
    target: `${needed ? '85% matched, ' : ''}none wrongly, all gone left alone`,
    met: right >= needed * moved && wrong === 0,
  };
}

/** Gives a function that shows a page of the release, after some clicks. No request leaves the browser. */
async function open(browser, release) {
  const root = await unpack(release);
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  await page.route('**', (route) => {
    const url = new URL(route.request().url());
    const file = path.join(root, url.pathname);
    const isServed = url.origin === ORIGIN && fs.statSync(file, { throwIfNoEntry: false })?.isFile();
    return isServed ? route.fulfill({ path: file }) : route.abort();
  });
  let shown;
  return async (file, clicks = []) => {
    if (shown === String([file, clicks])) return page;
    shown = String([file, clicks]);
    await page.goto(`${ORIGIN}/${file}`);
    for (const selector of clicks) await page.locator(selector).click();
    // Menus slide open and widgets build themselves after the load event.
    await page.waitForTimeout(1000);
    return page;
  };
}
