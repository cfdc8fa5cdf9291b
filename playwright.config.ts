// Runs the examples in scenarios/.
import { defineConfig } from '@playwright/test';
import { withProvewright } from 'provewright';

const port = process.env.SHOP_PORT ?? '4173';
// The example shop's one account. A real project would get this from its CI's secrets.
process.env.SHOP_PASSWORD ??= 'tea-for-two';

export default withProvewright(
  defineConfig({
    testDir: 'scenarios',
    use: {
      baseURL: `http://127.0.0.1:${port}`,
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
