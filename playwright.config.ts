// Runs the examples in scenarios/.
import { defineConfig } from '@playwright/test';
import { withProvewright, type AppiumOptions, type ProvewrightTestOptions } from 'provewright';

const port = process.env.SHOP_PORT ?? '4173';
// The example shop's one account. A real project would get this from its CI's secrets.
process.env.SHOP_PASSWORD ??= 'tea-for-two';

// With SHOP_PHONE=android or ios, the shop is opened in the browser of the attached phone instead.
const platform = process.env.SHOP_PHONE as AppiumOptions['platform'] | undefined;
const appium = platform && { platform, capabilities: { browserName: platform === 'ios' ? 'Safari' : 'Chrome' } };

export default withProvewright(
  defineConfig<ProvewrightTestOptions>({
    testDir: 'scenarios',
    use: {
      baseURL: `http://127.0.0.1:${port}`,
      appium,
      launchOptions: { executablePath: process.env.PROVEWRIGHT_CHROMIUM },
    },
    webServer: { command: 'node scenarios/shop/app/server.mjs', url: `http://127.0.0.1:${port}`, env: { PORT: port } },
  }),
  {
    roles: {
      shopper: {
        flow: 'scenarios/shop/sign-in.flow.yaml',
        with: { email: 'ada@example.test', password: '${env.SHOP_PASSWORD}' },
      },
    },
  },
);
