// `npm run demo`: breaks a copy of the shop example in three ways, and runs `provewright loop` on it, with no agent.
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { makeSandbox, REPO } from '../test/support/sandbox.mjs';
import { freePort } from '../test/support/serve.mjs';

const FAULTS = [
  {
    story: 'The button "Add to cart" is renamed "Add to basket".',
    file: 'app/public/shop.js',
    from: "'Add to cart'",
    to: "'Add to basket'",
  },
  {
    story: 'GET /api/orders answers 500 once there is an order.',
    file: 'app/server.mjs',
    from: "'GET /api/orders': ({ name }) =>",
    to: "'GET /api/orders': ({ name }) => name && orders.length > 0 ? [500, { error: 'Out of order' }] :",
  },
  {
    story: 'The first click on "Remove" is lost; later ones work.',
    file: 'app/server.mjs',
    from: 'delete visitor.quantities[id];',
    to: 'if (globalThis.isWarm) delete visitor.quantities[id];\n    globalThis.isWarm = true;',
  },
];

// The package is installed there as users have it.
const sandbox = makeSandbox();
const shop = path.join(sandbox, 'shop');
const run = execa({ cwd: shop, stdio: 'inherit', env: { SHOP_PORT: String(await freePort()), GIT_PAGER: '' } });
const heading = (text) => console.log(`\n== ${text}\n`);

fs.cpSync(path.join(REPO, 'scenarios/shop'), path.join(shop, 'scenarios/shop'), { recursive: true });
fs.copyFileSync(path.join(REPO, 'playwright.config.ts'), path.join(shop, 'playwright.config.ts'));
fs.writeFileSync(path.join(shop, 'package.json'), '{}\n');

heading('Three things go wrong in a copy of the shop');
for (const { story, file, from, to } of FAULTS) {
  const source = path.join(shop, 'scenarios/shop', file);
  const text = fs.readFileSync(source, 'utf8');
  if (!text.includes(from)) throw new Error(`${file} no longer has ${from}`);
  fs.writeFileSync(source, text.replace(from, to));
  console.log(`- ${story}`);
}
const settings = ['user.name=Demo', 'user.email=demo@example.test', 'commit.gpgsign=false'].flatMap((one) => [
  '-c',
  one,
]);
await run('git', ['init', '--quiet', '--initial-branch=main']);
await run('git', ['add', '--all']);
await run('git', [...settings, 'commit', '--quiet', '--no-verify', '--message=The shop, with three faults']);

heading('npx provewright loop --no-agent');
const program = path.join(sandbox, 'node_modules/provewright/dist/cli/main.js');
await run(process.execPath, [program, 'loop', '--no-agent'], { reject: false });

const loops = path.join(shop, '.provewright/loops');
const { branch, causes, quarantined } = JSON.parse(
  fs.readFileSync(path.join(loops, fs.readdirSync(loops)[0], 'report.json')),
);
if (branch) {
  heading(`git diff main ${branch}`);
  await run('git', ['diff', 'main', branch]);
}
console.log(`\nWithout --no-agent, a coding agent would have been asked to fix the 500. The copy is in ${shop}`);

const verdicts = [
  ...causes.map((cause) => `${cause.class} ${cause.status}`).sort(),
  `${quarantined.length} flaky`,
].join(', ');
if (verdicts !== 'product_defect needs_review, test_drift fixed, 1 flaky') {
  console.error(`\nThose are not the three right verdicts: ${verdicts}.`);
  process.exitCode = 1;
}
