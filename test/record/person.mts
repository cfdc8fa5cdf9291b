// A stand-in for the person at codegen's window: real mouse and key events, on a virtual display.
import { once } from 'node:events';
import { chromium } from '@playwright/test';
import { execa } from 'execa';
import { expect } from 'vitest';
import which from 'which';

/** Xvfb and a Chromium that has a window, installed now where Debian lacks them. */
export async function startDisplay() {
  if (['Xvfb', 'chromium'].some((name) => !which.sync(name, { nothrow: true }))) {
    const apt = (...args) =>
      execa('apt-get', ['-o', 'DPkg::Lock::Timeout=120', '-qq', ...args], {
        env: { DEBIAN_FRONTEND: 'noninteractive' },
      });
    await apt('update');
    await apt('install', '-y', '--no-install-recommends', 'xvfb', 'chromium');
  }
  const server = execa('Xvfb', ['-displayfd', '1', '-screen', '0', '1700x1000x24', '-nolisten', 'tcp'], {
    reject: false,
  });
  const [number] = await once(server.stdout, 'data');
  return { name: `:${String(number).trim()}`, browser: which.sync('chromium'), stop: () => server.kill() };
}

export async function sitDownAt(port) {
  let browser;
  const connect = async () => (browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`).catch(() => {}));
  await expect.poll(connect, { timeout: 90_000, interval: 500 }).toBeTruthy();
  const pages = () => browser.contexts().flatMap((context) => context.pages());
  const pageAt = async (path) => {
    const find = () => pages().find((page) => page.url().endsWith(path));
    await expect.poll(find, { timeout: 60_000 }).toBeTruthy();
    await toolOn(find(), 'visibility');
    return find();
  };
  return { pageAt, leave: () => Promise.all(pages().map((page) => page.close().catch(() => {}))) };
}

export async function click(page, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  await clickAt(page, { x: x + width / 2, y: y + height / 2 });
}

/** Picks an assertion in the toolbar, and then the element. */
export async function assertOn(page, tool, locator) {
  await clickAt(page, await toolOn(page, tool));
  await click(page, locator);
  // Its text can be edited first.
  if (tool === 'text') await clickAt(page, await toolOn(page, 'accept'));
}

async function clickAt(page, { x, y }) {
  // The recorder follows the pointer, and takes clicks that come close together for a double click.
  await page.mouse.move(x, y, { steps: 2 });
  await page.waitForTimeout(150);
  await page.mouse.click(x, y);
  await page.waitForTimeout(700);
}

/** The toolbar is in a closed shadow root, which only the protocol can look into. */
async function toolOn(page, name) {
  const session = await page.context().newCDPSession(page);
  const search = (node) =>
    node.localName === 'x-pw-tool-item' && node.attributes.some((value) => value.split(' ').includes(name))
      ? node
      : [...(node.children ?? []), ...(node.shadowRoots ?? [])].map(search).find(Boolean);
  let box;
  const measure = async () => {
    const tool = search((await session.send('DOM.getDocument', { depth: -1, pierce: true })).root);
    return (box = tool && (await session.send('DOM.getBoxModel', { nodeId: tool.nodeId }).catch(() => {})));
  };
  await expect.poll(measure, { timeout: 60_000 }).toBeTruthy();
  await session.detach();
  const [left, top, , , right, bottom] = box.model.content;
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}
