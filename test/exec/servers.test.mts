// Server cases, against the real json-server and a small server that can misbehave.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { project, REPO, site } from '../support/index.mts';
import { casesFile, exec, node } from './support.mts';

const SERVER = `
  const fs = require('fs');
  const [mode, other] = process.argv.slice(2);
  let notes = fs.existsSync('notes') ? fs.readFileSync('notes', 'utf8') : '';
  let looks = 0;
  if (mode === 'saves') process.once('SIGTERM', () => setTimeout(() => (fs.writeFileSync('notes', notes), process.exit()), 100));
  if (mode === 'stubborn' && !fs.existsSync('started')) process.on('SIGTERM', () => {});
  fs.writeFileSync('started', '');
  require('http').createServer((request, response) => {
    const send = (status, headers, body) => response.writeHead(status, headers).end(body);
    const routes = {
      '/health': () => send(mode === 'sick' || ++looks < 3 ? 503 : 200),
      '/looks': () => send(200, {}, String(looks)),
      '/add': () => send(200, {}, (notes += 'x')),
      '/login': () => send(303, { 'set-cookie': 'who=ada; Path=/; HttpOnly', location: '/me' }),
      '/logout': () => send(204, { 'set-cookie': 'who=; Path=/; Max-Age=0' }),
      '/me': () => send(200, {}, request.method + ' ' + request.headers.cookie),
      '/away': () => send(302, { location: other }),
      '/link': () => send(200, {}, JSON.stringify({ own: 'http://localhost:' + process.env.PORT + '/add', other })),
      '/loop': () => send(302, { location: '/loop' }),
      '/zipped': () => send(200, { 'content-encoding': 'gzip' }, require('zlib').gzipSync('unzipped')),
      '/crash': () => { throw new Error('the handler broke'); },
      '/late': () => { process.kill(process.ppid, 'SIGKILL'); setTimeout(() => send(200), 1500); },
      '/drop': () => request.socket.destroy(),
      '/hang': () => {},
      '/chatter': () => { for (;;) fs.writeSync(1, Buffer.alloc(1 << 20)); },
      '/flood': () => { const more = () => response.write(Buffer.alloc(1 << 20), (error) => error || more()); more(); },
    };
    (routes[request.url] ?? (() => send(404, {}, request.url)))();
  }).listen(mode === 'taken' ? new URL(other).port : process.env.PORT, '127.0.0.1');
`;

let run;
let visits = 0;

beforeAll(async () => {
  const other = await site({ '*': (_, response) => response.end(String(++visits)) });
  const serve = (requests, mode = 'plain', more = {}) => ({
    exec: { argv: ['node', '$PROJECT/server.js', mode, other], requests, ...more },
  });
  const body = (at, text) => ({ path: at, expect: { body: text } });
  const acrossRestart = [body('/add', 'x'), { restart: true }, body('/add', 'xx')];
  const jsonServer = ['node', path.join(REPO, 'node_modules/json-server/lib/cli/bin.js'), 'db.json'];
  const parent = node('child_process.fork(process.argv[1], { execArgv: [] })', '$PROJECT/server.js');
  const cases = {
    stubborn: serve([{ restart: true }, body('/add', 'x')], 'stubborn'),
    'json-server': {
      exec: {
        argv: [...jsonServer, '--host', '127.0.0.1', '--port', '$PORT', '--quiet'],
        files: { 'db.json': '{"posts": []}' },
        ready: '/posts',
        requests: [
          {
            method: 'POST',
            path: '/posts',
            json: { title: 'é ${unique}' },
            capture: { id: '$.id' },
            expect: { status: 201 },
          },
          { path: '/posts?title=é ${unique}', expect: { headers: { 'Content-Type': 'application/json' }, json: [{}] } },
          { restart: true },
          { path: '/posts/${id}', expect: { status: 200, json: { id: '${id}', title: 'é ${unique}' } } },
          { method: 'DELETE', path: '/posts/${id}' },
          { path: '/posts/${id}', expect: { status: 404 } },
        ],
      },
    },
    // The answer comes from a child, well after the server's own death, so that the order is certain.
    'dies-last': serve([{ path: '/late' }], '', { argv: parent }),
    'dies-before-restart': serve([{ path: '/late' }, { restart: true }], '', { argv: parent }),
    saves: serve(acrossRestart, 'saves'),
    'saves-under-npm': serve(acrossRestart, '', {
      argv: ['npm', 'start'],
      files: { 'package.json': '{"scripts": {"start": "exec node ${PROJECT}/server.js saves"}}' },
    }),
    'saves-under-a-shell': serve(acrossRestart, '', { argv: ['./start'] }),
    ready: serve([body('/looks', '3')], 'plain', { ready: '/health' }),
    cookies: serve([
      { method: 'POST', path: '/login', expect: { body: 'GET who=ada' } },
      { restart: true },
      body('/me', 'GET who=ada'),
      { path: '/logout' },
      body('/me', 'GET undefined'),
    ]),
    'expected-redirect': serve([{ path: '/away', expect: { status: 302, headers: { location: other } } }]),
    'own-link': serve([{ path: '/link', capture: { link: '$.own' } }, body('${link}', 'x')]),
    'path-as-written': serve([{ path: '/a/../b', expect: { status: 404, body: '/a/../b' } }]),
    zipped: serve([body('/zipped', 'unzipped')]),

    forgets: serve(acrossRestart),
    'unexpected-status': serve([{ path: '/gone' }]),
    'redirect-away': serve([{ path: '/away', expect: { status: 200 } }]),
    'link-away': serve([{ path: '/link', capture: { link: '$.other' } }, { path: '${link}' }]),
    'redirect-loop': serve([{ path: '/loop' }]),
    crash: serve([{ path: '/crash' }]),
    drop: serve([{ path: '/drop' }]),
    hang: serve([{ path: '/hang', timeout: '200ms' }]),
    flood: serve([{ path: '/flood' }]),
    chatter: serve([{ path: '/chatter' }]),
    'bad-header': serve([{ path: '/', headers: { a: 'b\nc' } }]),
    taken: serve([{ path: '/' }], 'taken'),
    sick: serve([{ path: '/' }], 'sick', { ready: '/health', timeout: '6s' }),
  };
  const { sick, ...rest } = cases;
  const app = project({ 'server.js': SERVER, 'api.scenario.yaml': casesFile({ sick, ...rest }) }, null);
  app.write({ start: '#!/bin/sh\nnode "$(dirname "$0")/server.js" saves\nexit' });
  fs.chmodSync(app.path('start'), 0o755);
  run = await exec(app, ['--all', '-j', '4']);
});

test.each([
  'json-server',
  'saves',
  'saves-under-npm',
  'saves-under-a-shell',
  'stubborn',
  'ready',
  'cookies',
  'expected-redirect',
  'own-link',
  'path-as-written',
  'zipped',
])('%s passes', (id) => {
  expect(run.cases[id]).toMatchObject({ status: 'passed' });
});

test.each([
  ['forgets', 'product_defect', '-xx\n'],
  ['unexpected-status', 'product_defect', 'GET /gone answered 404'],
  ['redirect-away', 'product_defect', "redirects away from the case's server"],
  ['link-away', 'test_defect', "is not a path on the case's server"],
  ['redirect-loop', 'product_defect', 'more than 20 times'],
  ['crash', 'product_defect', 'the handler broke'],
  ['dies-last', 'product_defect', 'before it was told to stop'],
  ['dies-before-restart', 'product_defect', 'before it was told to stop'],
  ['drop', 'product_defect', 'got no proper answer'],
  ['hang', 'product_defect', 'no answer within 200ms'],
  ['flood', 'product_defect', 'more than 64 MB'],
  ['chatter', 'product_defect', 'printed more than 64 MB'],
  ['bad-header', 'test_defect', 'Invalid character in header'],
  ['taken', 'environment', 'port is taken'],
  ['sick', 'product_defect', 'listens, but was not ready'],
])('%s is %s', (id, failureClass, shown) => {
  expect(`${run.cases[id].reason}\n${run.cases[id].detail}`).toContain(shown);
  expect(run.cases[id].class).toBe(failureClass);
});

test('no request reached another server', () => {
  expect(visits).toBe(0);
});
