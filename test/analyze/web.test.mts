// The readers of web frameworks.
import { expect, test } from 'vitest';
import { analyzed, components, uses } from './support.mts';

test('Next.js: groups, private folders, interception, re-exports and both routers', async () => {
  const { said, platform, pages } = await analyzed({
    ...uses('next'),
    'next.config.mjs': `const config = { basePath: '/shop' }; export default config;`,
    'src/app/(site)/page.tsx': `export { Home as default } from '@/views';`,
    'src/app/(site)/layout.tsx': `export default () => <p />;`,
    'src/app/test/[id]/page.tsx': `export default function Page() { return <p />; }`,
    'src/app/_parts/page.tsx': `export default () => <p />;`,
    'src/app/@modal/(.)test/page.tsx': `export default () => <p />;`,
    'src/app/api/cart/route.ts': `const handle = () => {}; export { handle as GET }; export async function POST() {}`,
    'src/views/index.ts': `export * from './home';`,
    'src/views/home.tsx': `\n${components('Home')}`,
    'pages/_app.tsx': `export default () => <p />;`,
    'pages/old/index.tsx': `export default function Old() { return <p />; }`,
    'pages/api/ping.ts': `export default () => {};`,
  });
  expect(platform).toBe('web');
  expect(said.routes).toEqual([
    '/shop Home',
    '/shop/old Old',
    '/shop/test/[id] test',
    'ALL /shop/api/ping',
    'GET /shop/api/cart',
    'POST /shop/api/cart',
  ]);
  expect(pages).toContainEqual(
    expect.objectContaining({ name: 'Home', file: 'src/views/home.tsx', line: 2, launch: true }),
  );
});

test('React Router: objects and elements, with constants, guards, lazy pages, loops and descendant routes', async () => {
  const { said } = await analyzed({
    ...uses('react-router-dom'),
    'tsconfig.json': `{ // aliases\n "compilerOptions": { "paths": { "@lib/*": ["./shared/*"], } } }`,
    'shared/paths.ts': `export enum Paths { Orders = 'orders' }\nexport const edit = (id) => \`\${Paths.Orders}/\${id}/edit\`;`,
    'src/pages.tsx': components('Home', 'Orders', 'Edit', 'Layout', 'Guard', 'Users', 'Roles'),
    'src/Late.tsx': `export default connect(a)(b(c(d(e(f(Late))))));\nfunction Late() { return <p />; }`,
    'src/menu.ts': `export const menu = [{ path: '/menu', children: [{ path: '/menu/item', title: 'Item' }] }];`,
    'src/Admin.tsx': `
      import { Users, Roles } from './pages';
      const tabs = [{ to: 'users', view: <Users /> }, { to: 'roles', view: <Roles /> }];
      export const Admin = () => <Routes>{tabs.map(({ to, view }) => <Route path={to} element={view} />)}</Routes>;`,
    'src/router.tsx': `
      import { Paths, edit } from '@lib/paths';
      import * as P from './pages';
      import { Admin } from './Admin';
      const Late = lazy(() => import('./Late'));
      const orders = [{ path: Paths.Orders, element: <P.Guard><P.Orders /></P.Guard> }, { path: edit(':id'), Component: P.Edit }];
      export default createBrowserRouter([{ path: '/', element: <P.Layout />, children: [
        { index: true, element: <P.Home /> }, ...orders, { path: 'late', element: <Late /> },
        { path: 'admin/*', element: <Admin /> }, { path: 'old', element: <Navigate to="/" /> },
      ] }]);`,
  });
  expect(said.routes).toEqual([
    '/ Home',
    '/admin/roles Roles',
    '/admin/users Users',
    '/late Late',
    '/old',
    '/orders Orders',
    '/orders/:id/edit Edit',
  ]);
});

test("React Router 5: guards of the app's own, and paths that go on from the match", async () => {
  const { said } = await analyzed({
    ...uses('react-router-dom'),
    'src/App.jsx': `
      ${components('Board', 'Lost')}
      const PrivateRoute = ({ path, children }) => <Route path={path}>{children}</Route>;
      const Project = ({ match }) => <Route path={\`\${match.path}/board\`} render={() => <Board />} />;
      const App = () => <Switch><PrivateRoute path="/project"><Project /></PrivateRoute><Route component={Lost} /></Switch>;`,
  });
  expect(said.routes).toEqual(['/* Lost', '/project Project', '/project/board Board']);
});

test('React Router as a framework: routes.ts and flat files', async () => {
  const page = (name) => `export default function ${name}() { return <p />; }`;
  const { said } = await analyzed({
    ...uses('react-router', '@react-router/fs-routes'),
    'app/routes.ts': `import { index, layout, prefix, route } from '@react-router/dev/routes';
      export default [layout('frame.tsx', [...prefix('teams', [index('./teams.tsx'), route(':id', 'team.tsx')])])];`,
    'app/frame.tsx': page('Frame'),
    'app/teams.tsx': page('Teams'),
    'app/team.tsx': page('Team'),
    'app/routes/_auth.tsx': page('Auth'),
    'app/routes/_auth.login.tsx': page('Login'),
    'app/routes/notes.$id_.edit/route.tsx': page('Edit'),
    'app/routes/feed[.]xml.ts': 'export function loader() {}',
  });
  expect(said.routes).toEqual([
    '/login Login',
    '/notes/:id/edit Edit',
    '/teams Teams',
    '/teams/:id Team',
    'GET /feed.xml',
  ]);
});

test('Vue Router: children in other modules, and labels from templates and catalogues', async () => {
  const { said, handlers } = await analyzed({
    ...uses('vue-router'),
    'src/locales/en.json': '{ "cart": { "empty": "Empty the cart" } }',
    'src/Layout.vue': '<template><router-view /></template>',
    'src/views/Cart.vue': `<script setup lang="ts">\nconst clear = () => axios.delete('/api/cart');\n</script>
<template>
  <button @click="clear">{{ $t('cart.empty') }}</button>
  <form @submit.prevent="save"><label>Note</label><el-button type="submit">Save &amp; go</el-button></form>
</template>`,
    'src/router/shop.js': `export default [{ path: 'cart', component: () => import('@/views/Cart') }, { path: '/top', redirect: '/' }];`,
    'src/router/index.js': `import shop from './shop'; import Layout from '../Layout.vue';
      createRouter({ routes: [{ path: '/shop', component: Layout, children: shop }] });`,
  });
  expect(said).toMatchObject({
    routes: ['/shop', '/shop/cart Cart', '/top'],
    pages: ['Cart'],
    calls: ['DELETE /api/cart'],
  });
  expect(handlers).toMatchObject([
    { event: 'click', label: 'Empty the cart', page: 'Cart', line: 5 },
    { event: 'submit', label: 'Save & go', line: 6 },
  ]);
});

test('Express: mounts through requires, lists, classes and functions; a client is no server', async () => {
  const { said } = await analyzed({
    ...uses('express'),
    'users.js': `const router = require('express').Router();
      router.route('/:id').get(show).delete(remove);
      module.exports = router;`,
    'health.js': `module.exports = (app) => app.get(['/up', '/ready'], answer);`,
    'orders.ts': `import { Router } from 'express';
      export class Orders { path = '/orders'; router = Router(); constructor() { this.router.post(this.path, place); } }`,
    'app.js': `const express = require('express'); const { Orders } = require('./orders');
      const app = express(), v1 = express.Router();
      for (const { at, router } of [{ at: '/users', router: require('./users') }]) v1.use(at, auth, router);
      class Server { constructor(parts) { parts.forEach((part) => v1.use('/shop', part.router)); } }
      new Server([new Orders()]);
      app.use('/v1', v1);
      require('./health')(v1);
      app.get('env'); cache.get('/key', fallback); axios.get('https://rates.test/eur', options);`,
  });
  expect(said.routes).toEqual([
    'DELETE /v1/users/:id',
    'GET /v1/ready',
    'GET /v1/up',
    'GET /v1/users/:id',
    'POST /v1/shop/orders',
  ]);
  expect(said.calls).toEqual(['GET https://rates.test/eur']);
});

test("API calls are found where the app's own helper is called, and show no key", async () => {
  const { api_calls } = await analyzed({
    'api.ts': `export const send = (path, method) => fetch(\`/api\${path}\`, { method });`,
    'cart.ts': `import { send } from './api';
      export const drop = (item) => send(\`/cart/\${item.id}\`, 'DELETE');
      fetch('https://ada:hunter2@hooks.test/T0123456789abcdefghijKLMN?key=hunter2');
      params.get('a/b');`,
  });
  expect(api_calls).toEqual([
    { method: 'DELETE', url: '/api/cart/{id}', file: 'cart.ts', line: 2 },
    { method: 'GET', url: 'https://hooks.test/[secret]', file: 'cart.ts', line: 3 },
  ]);
});
