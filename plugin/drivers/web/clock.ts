// The page's time.
import type { BrowserContext } from '@playwright/test';
import type { Call } from '../driver';

const FIRST_STRETCH = 1000;
const JUMPS = 20;

/** Animation frames stay real: two hours of them are 450,000 callbacks. */
export async function installClock(context: BrowserContext, call: Call): Promise<void> {
  await call.at(context).addInitScript(keepRealFrames);
  await call.at(context.clock).install();
}

/** Fires every timer on the way. Where that takes over half of the step's wait, it covers the rest in jumps. */
export async function advanceClock(context: BrowserContext, milliseconds: number, call: Call): Promise<void> {
  const clock = call.at(context.clock);
  const deadline = Date.now() + call.wait / 2;
  let left = milliseconds;
  for (let stretch = FIRST_STRETCH; left > 0 && Date.now() < deadline; stretch *= 2) {
    await clock.runFor(Math.min(left, stretch));
    left -= stretch;
  }
  for (const jump = Math.ceil(left / JUMPS); left > 0; left -= jump) await clock.fastForward(Math.min(left, jump));
}

// Runs in the page, before Playwright's clock, whose stand-ins it ignores. The page may still wrap them itself.
function keepRealFrames(): void {
  const [request, cancel] = [requestAnimationFrame.bind(window), cancelAnimationFrame.bind(window)];
  const real = {
    requestAnimationFrame: (draw: FrameRequestCallback) => request(() => draw(performance.now())),
    cancelAnimationFrame: cancel,
  };
  for (const [name, value] of Object.entries(real)) {
    const set = () => void Object.defineProperty(window, name, { value, writable: true, configurable: true });
    Object.defineProperty(window, name, { get: () => value, set, configurable: true });
  }
}
