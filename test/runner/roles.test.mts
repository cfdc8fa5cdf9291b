import { randomUUID } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import { everythingIn } from '../support/archives.mts';
import { project, site } from '../support/index.mts';

const PASSWORDS = { ann: 'Ann7Qx9Lm4Zt', bob: 'Bob3Kv8Rw2Yp', eve: 'Eve5Hd1Nc6Js' };
const sessions = new Map();
const signIns = [];
let notes = '';
let shop, run;

const userOf = (request) => sessions.get(/id=([\w-]+)/.exec(request.headers.cookie ?? '')?.[1]);
const page = (response, html) => response.writeHead(200, { 'content-type': 'text/html' }).end(html);

beforeAll(async () => {
  sessions.set('stored', 'sam');
  const baseURL = await site({
    '/sign-in': `<label>User <input id=user></label><label>Password <input id=password type=password></label><button>Enter</button><p role=status></p>
      <script>document.querySelector('button').onclick = async () => {
        const answer = await fetch('/session', { method: 'POST', body: JSON.stringify({ user: user.value, password: password.value }) });
        document.querySelector('p').textContent = answer.ok ? 'Welcome' : 'Wrong password ' + password.value;
      }</script>`,
    '/session': async (request, response) => {
      const { user, password } = await json(request);
      if (user === 'eve' || PASSWORDS[user] !== password) return response.writeHead(403).end();
      const id = randomUUID();
      sessions.set(id, user);
      signIns.push(user);
      response.writeHead(200, { 'set-cookie': `id=${id}` }).end();
    },
    '/': (request, response) =>
      userOf(request)
        ? page(response, `<h1>Hello ${userOf(request)}</h1><p>${notes}</p>`)
        : response.writeHead(302, { location: '/sign-in' }).end(),
    '/app': `<script>setTimeout(() => fetch('/me').then(async (me) => document.write(me.ok ? 'App of ' + await me.text() : 'Signed out')), 100)</script>`,
    '/me': (request, response) => response.writeHead(userOf(request) ? 200 : 401).end(userOf(request)),
    '/drops': (request, response) => {
      const user = userOf(request);
      if (request.headers['cache-control'] === 'max-age=0')
        for (const [id, who] of sessions) if (who === user) sessions.delete(id);
      return userOf(request) ? page(response, 'Inbox') : response.writeHead(302, { location: '/sign-in' }).end();
    },
    '/echo': (_, response) => page(response, `<h1>Your password is ${PASSWORDS.bob}</h1>`),
    '/note': (request, response) => response.end((notes = `Note by ${userOf(request)}`)),
    '/expire': (request, response) => {
      for (const [id, user] of sessions) if (user === 'ann') sessions.delete(id);
      response.end('Expired');
    },
  });
  const stored = {
    cookies: [
      {
        name: 'id',
        value: 'stored',
        domain: '127.0.0.1',
        path: '/',
        expires: -1,
        httpOnly: false,
        secure: false,
        sameSite: 'Lax',
      },
    ],
    origins: [],
  };
  shop = project(
    {
      'sam.json': JSON.stringify(stored),
      'e2e/sign-in.flow.yaml': `
        params: [user, password]
        steps:
          - goto: /sign-in
          - {fill: User, value: "\${user}"}
          - {fill: Password, value: "\${password}"}
          - click: Enter
          - {expect: {role: status}, text: Welcome}
      `,
      'e2e/roles.scenario.yaml': `
        scenarios:
          - {title: signs in, as: editor, steps: [{goto: /}, {expect: Hello ann}]}
          - {title: stays signed in, as: editor, steps: [{goto: /}, {expect: Hello ann}, {request: {path: /expire}}]}
          - {title: after a redirect, as: editor, steps: [{goto: /}, {expect: Hello ann}, {request: {path: /expire}}]}
          - {title: after a 401, as: editor, steps: [{goto: /app}, {expect: App of ann, timeout: 2s}, {request: {path: /expire}}]}
          - {title: after a refused request, as: editor, steps: [{request: {path: /me, expect: {body: ann}}}]}
          - {title: the project's state, steps: [{goto: /}, {expect: Hello sam}]}
          - {title: nobody, as: none, steps: [{goto: /}, {expect_url: /sign-in}]}
          - title: by example \${role}
            examples: [{role: viewer, name: bob}, {role: stored, name: sam}]
            as: \${role}
            steps: [{goto: /}, {expect: "Hello \${name}"}]
          - title: two people
            actors: {ann: editor, bob: viewer}
            steps:
              - {goto: /note, actor: ann}
              - {goto: /, actor: bob}
              - {expect: Hello bob, actor: bob}
              - {expect: Note by ann, actor: bob}
              - goto: /
              - expect: Hello ann
          - {title: loses its session, as: viewer, steps: [{goto: /drops}, {expect: Inbox}, reload, {expect: Inbox}]}
          - {title: refused, as: intruder, steps: [{goto: /}]}
          - {title: no state file, as: lost, steps: [{goto: /}]}
      `,
    },
    {
      baseURL,
      use: "trace: 'on', screenshot: 'on', storageState: 'sam.json'",
      config: `retries: 0, expect: { timeout: 2000 }, reporter: [['list'], ['json', { outputFile: 'results.json' }], ['html', { open: 'never' }], ['blob']]`,
      options: `roles: {
        editor: { flow: 'e2e/sign-in.flow.yaml', with: { user: 'ann', password: '\${env.ANN}' } },
        viewer: { flow: 'e2e/sign-in.flow.yaml', with: { user: 'bob', password: process.env.BOB } },
        intruder: { flow: 'e2e/sign-in.flow.yaml', with: { user: 'eve', password: '\${env.EVE}' } },
        stored: { storageState: 'sam.json' },
        lost: { storageState: 'lost.json' },
      }`,
    },
  );
  run = await shop.run([], { env: { ANN: PASSWORDS.ann, BOB: PASSWORDS.bob, EVE: PASSWORDS.eve } });
});

test('roles, stored states, `none` and actors are who they say', () => {
  const failed = run.tests.filter(({ status }) => status !== 'passed');
  expect(
    failed.map(({ title }) => title),
    run.output,
  ).toEqual(['loses its session', 'refused', 'no state file']);
});

test('a role signs in once a worker, and again each time its session has expired', () => {
  expect(signIns).toEqual(['ann', 'ann', 'ann', 'ann', 'bob']);
});

test('a failed sign-in points into its flow', () => {
  expect(run.failure('refused')).toMatchObject({
    file: 'e2e/sign-in.flow.yaml',
    received: '"Wrong password [secret]"',
    step: { phase: 'sign_in' },
  });
  expect(run.failure('no state file')).toMatchObject({
    class: 'environment',
    reason: expect.stringContaining('lost.json'),
  });
});

test('the scenario keeps its trace and screenshot, and they hold no password', () => {
  expect(run.test('signs in').results[0].attachments.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['screenshot', 'trace']),
  );
  const texts = Object.entries({ terminal: run.output, ...everythingIn(shop.dir) });
  expect(texts.some(([name, text]) => name.includes('trace.zip') && text.includes('Hello ann'))).toBe(true);
  expect(
    texts
      .filter(([, text]) => Object.values(PASSWORDS).some((password) => text.includes(password)))
      .map(([name]) => name),
  ).toEqual([]);
});

test('no sign-in state is stored', () => {
  const stored = Object.values(everythingIn(shop.path('.provewright'))).join('\n');
  expect([...sessions.keys()].filter((id) => id !== 'stored' && stored.includes(id))).toEqual([]);
});

test("without a trace, a page that echoes a role's secret leaks it nowhere", async () => {
  shop.write({
    'e2e/roles.scenario.yaml':
      'title: echo\nas: viewer\nsteps: [{goto: /echo}, {expect: {role: heading}, text: Hello}]',
  });
  const echoed = await shop.run(['--trace=off'], { env: { BOB: PASSWORDS.bob } });
  expect(echoed.failure('echo').received).toBe('"Your password is [secret]"');
  const texts = Object.entries({ terminal: echoed.output, ...everythingIn(shop.dir) });
  expect(texts.filter(([, text]) => text.includes(PASSWORDS.bob)).map(([name]) => name)).toEqual([]);
});
