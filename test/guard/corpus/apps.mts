// Small products that work, each with its tests. A fault breaks one of them in one place.

const exec = (runner, program, cases) =>
  `scenarios:\n${cases.map(([id, argv, rest]) => `  - {id: ${id}, exec: {argv: [${runner}, $PROJECT/${program}, ${argv}], ${rest}}}\n`).join('')}`;

const SHOP = {
  'server.js': `
    const fs = require('node:fs');
    const SHIPPING = 4.99;
    const page = (order) => \`<h1>Order</h1><p id="due">Due \${order.due}</p><script>document.title = 'Order';</script>\`;
    require('node:http').createServer((request, response) => {
      response.setHeader('content-type', request.url === '/cart.js' ? 'text/javascript' : 'text/html');
      if (request.url === '/order') return response.end(page({ due: (20 + SHIPPING).toFixed(2) }));
      response.end(fs.readFileSync(request.url === '/cart.js' ? 'public/cart.js' : 'public/index.html'));
    }).listen(process.env.PORT, '127.0.0.1');
  `,
  'public/index.html': `
    <h1>Your cart</h1>
    <label>Email <input id="email"></label>
    <label>Quantity <input id="qty"></label>
    <label>Coupon <input id="coupon"></label>
    <label>Currency <select id="currency"><option>USD</option><option>EUR</option></select></label>
    <button id="pay">Pay</button> <button id="skip">Skip payment</button>
    <p role="status" id="total"></p>
    <p role="alert" id="note"></p>
    <p id="sign"></p>
    <script src="/cart.js"></script>
  `,
  'public/cart.js': `
    const PRICE = 12.5;
    const SIGNS = { USD: 'dollars', EUR: 'euros' };
    const field = (id) => document.getElementById(id);
    function total(qty, code) {
      let sum = PRICE * qty;
      if (code === 'SAVE10') sum *= 0.9;
      return sum.toFixed(2);
    }
    function note(email) {
      if (email === '') return 'Email is required';
      return 'Thanks, ' + email;
    }
    field('pay').onclick = () => {
      const qty = Number(field('qty').value);
      field('total').textContent = 'Total ' + total(qty, field('coupon').value);
      field('note').textContent = note(field('email').value);
      field('sign').textContent = SIGNS[field('currency').value];
    };
  `,
};

const CRITERIA = `
  # Cart

  - AC-1: Given teapots at 12.50, when the shopper pays for 3, then the total is 37.50.
  - AC-2: Given the coupon SAVE10, when the shopper pays, then a tenth is taken off.
`;

export const APPS = {
  shop: {
    ...SHOP,
    'specs/cart/acceptance.md': CRITERIA,
    'e2e/cart.scenario.yaml': `
      spec: ../specs/cart/acceptance.md
      scenarios:
        - id: pays
          acceptance_refs: [AC-1]
          steps:
            - goto: /
            - expect: {role: heading}
              text: Your cart
            - fill: Email
              value: ada@example.test
            - fill: Quantity
              value: 3
            - select: Currency
              option: EUR
            - click: {role: button, name: Pay, exact: true}
            - expect: {role: status}
              text: Total 37.50
              ac: AC-1
            - expect: {role: alert}
              text: Thanks, ada@example.test
            - expect: {css: '#sign'}
              text: euros
        - id: saves
          acceptance_refs: [AC-2]
          steps:
            - goto: /
            - fill: Quantity
              value: 8
            - fill: Coupon
              value: SAVE10
            - click: {role: button, name: Pay, exact: true}
            - expect: {role: status}
              text: Total 90.00
            - expect: Email is required
            - goto: /order
            - expect: Due 24.99
            - request: {path: /order/77}
    `,
  },

  spec: {
    ...SHOP,
    'e2e/helpers.ts': `
      import { expect } from '@playwright/test';
      export const EMAIL = 'ada@example.test';
      export async function thanks(page, email) {
        await expect(page.getByRole('alert')).toHaveText('Thanks, ' + email);
      }
    `,
    'e2e/cart.spec.ts': `
      import { expect, test } from 'provewright';
      import { EMAIL, thanks } from './helpers';

      const TOTAL = 'Total 37.50';

      test('pays', async ({ page }) => {
        await page.goto('/');
        await page.getByLabel('Email').fill(EMAIL);
        await page.getByLabel('Quantity').fill('3');
        await page.getByRole('button', { name: 'Pay', exact: true }).click();
        await expect(page.getByRole('status')).toHaveText(TOTAL);
        await thanks(page, EMAIL);
      });

      test('has a heading', async ({ page }) => {
        await page.goto('/');
        await expect(page.getByText('Your cart')).toBeVisible();
      });
    `,
  },

  tool: {
    'package.json': '{"version": "1.2.0", "scripts": {"test": "node --test test/"}}',
    'settings.js': 'exports.workers = 1;\n',
    'node_modules/plural/index.js': "module.exports = (n, word) => word + (n === 1 ? '' : 's');\n",
    '.env': 'GREETING=Hello\n',
    'src/tool.js': `
      const { count } = require('./count');
      const [command, word] = process.argv.slice(2);
      function greet(name) {
        return 'Hello, ' + name + '!';
      }
      function ordinal(n) {
        if (n === 11 || n === 12 || n === 13) return n + 'th';
        return n + (['th', 'st', 'nd', 'rd'][n % 10] ?? 'th');
      }
      function slug(title) {
        return title.toLowerCase().replaceAll(' ', '-');
      }
      if (command === '--version') console.log(require('../package.json').version);
      else if (command === 'ping') console.log('pong');
      else if (command === 'greet') console.log(greet(word));
      else if (command === 'ordinal') console.log(ordinal(Number(word)));
      else if (command === 'slug') console.log(slug(word));
      else if (command === 'lines') console.log(String(count(require('node:fs').readFileSync(0, 'utf8'))));
      else {
        console.error('unknown command');
        process.exit(2);
      }
    `,
    'src/count.js': `
      exports.count = function count(text) {
        return text.split('\\n').filter(Boolean).length;
      };
    `,
    'test/count.test.js': `
      const assert = require('node:assert');
      const { test } = require('node:test');
      const { count } = require('../src/count');
      test('counts', () => {
        assert.strictEqual(count('x\\ny\\nz\\nw'), 4);
      });
    `,
    'e2e/tool.scenario.yaml': `${exec('node', 'src/tool.js', [
      ['version', '--version', 'expect: {stdout: "1.2.0\\n"}'],
      ['ping', 'ping', 'expect: {stdout: "pong\\n"}'],
      ['greets', 'greet, Ada', 'expect: {stdout: "Hello, Ada!\\n"}'],
      ['ordinal', 'ordinal, "12"', 'expect: {stdout: "12th\\n"}'],
      ['slug', 'slug, Green Tea', 'expect: {stdout: "green-tea\\n"}'],
      ['lines', 'lines', 'stdin: "one\\ntwo\\nthree", expect: {stdout: "3\\n"}'],
      ['unknown', 'frobnicate', 'expect: {exit_code: 2, stderr_contains: unknown command}'],
    ])}  - {id: unit, command: [node, --test, test/]}\n`,
  },

  python: {
    'leap.py': `
      import sys

      def days(year):
          if year % 100 == 0:
              return 366 if year % 400 == 0 else 365
          return 366 if year % 4 == 0 else 365

      def area(width, height):
          return width * height

      numbers = [int(word) for word in sys.argv[1:]]
      print(days(*numbers) if len(numbers) == 1 else area(*numbers))
    `,
    'e2e/leap.scenario.yaml': exec('python3', 'leap.py', [
      ['century', '"1900"', 'expect: {stdout: "365\\n"}'],
      ['area', '"6", "7"', 'expect: {stdout: "42\\n"}'],
    ]),
  },

  go: {
    'tally.go': `
      package main

      func words(text string) int {
      	return len(strings.Fields(text))
      }
    `,
    'tally_test.go': `
      package main

      func TestWords(t *testing.T) {
      	if got := words("a  b c"); got != 3 {
      		t.Errorf("got %d", got)
      	}
      }
    `,
    'e2e/tally.scenario.yaml': 'command: [go, test]\n',
  },

  rust: {
    'src/lib.rs': `
      pub fn square(n: i32) -> i32 {
          n * n
      }

      #[cfg(test)]
      mod tests {
          #[test]
          fn squares() {
              assert_eq!(super::square(12), 144);
          }
      }
    `,
    'e2e/square.scenario.yaml': 'exec: {argv: [cargo, run, --, "12"], expect: {stdout: "144\\n"}}\n',
  },

  ruby: {
    'double.rb': 'def double(n)\n  n * 2\nend\nputs double(ARGV[0].to_i)\n',
    'e2e/double.scenario.yaml': exec('ruby', 'double.rb', [['doubles', '"21"', 'expect: {stdout: "42\\n"}']]),
  },
};

const CART = 'e2e/cart.scenario.yaml';
const TOOL = 'e2e/tool.scenario.yaml';
const SPEC = 'e2e/cart.spec.ts';
const fault = (kind) => (app, plant, file, expected?, received?) => ({
  app,
  class: kind,
  plant,
  failure: { file, expected, received },
});
const [product, defect, drift] = ['product_defect', 'test_defect', 'test_drift'].map(fault);

/** `plant` is `[file, right, wrong]`. `failure` is what a run says of it, for the tests that make no run. */
export const FAULTS = {
  sum: product('shop', ['public/cart.js', 'PRICE * qty', 'PRICE + qty'], CART, 'Total 37.50', 'Total 15.50'),
  price: product('shop', ['public/cart.js', '12.5', '13.5'], CART, 'Total 37.50', 'Total 40.50'),
  heading: product('shop', ['public/index.html', 'Your cart', 'Yuor crat'], CART, 'Your cart', 'Yuor crat'),
  coupon: product(
    'shop',
    ['public/cart.js', "if (code === 'SAVE10') sum *= 0.9;", '// coupons'],
    CART,
    'Total 90.00',
    'Total 100.00',
  ),
  required: product(
    'shop',
    ['public/cart.js', "if (email === '') return 'Email is required';", '// checks'],
    CART,
    'Email is required',
  ),
  thanks: product(
    'shop',
    ['public/cart.js', "'Thanks, ' + email", "'Thanks, ' + email.length"],
    CART,
    'Thanks, ada@example.test',
    'Thanks, 16',
  ),
  sign: product('shop', ['public/cart.js', ", EUR: 'euros'", ''], CART, 'euros', ''),
  shipping: product('shop', ['server.js', '4.99', '5.99'], CART, 'Due 24.99', 'Due 25.99'),
  specSum: product('spec', ['public/cart.js', 'PRICE * qty', 'PRICE + qty'], SPEC, 'Total 37.50', 'Total 15.50'),
  lines: product('tool', ['src/count.js', '.filter(Boolean).length', '.length - 1'], TOOL, '3\n', '2\n'),
  greeting: product(
    'tool',
    ['src/tool.js', "+ name + '!'", "+ name.length + '!'"],
    TOOL,
    'Hello, Ada!\n',
    'Hello, 3!\n',
  ),
  slug: product('tool', ['src/tool.js', "' ', '-'", "' ', '_'"], TOOL, 'green-tea\n', 'green_tea\n'),
  ordinal: product(
    'tool',
    ['src/tool.js', "if (n === 11 || n === 12 || n === 13) return n + 'th';", '// teens'],
    TOOL,
    '12th\n',
    '12nd\n',
  ),
  version: product(
    'tool',
    ['src/tool.js', "if (command === '--version') console.log(require('../package.json').version);\nelse ", ''],
    TOOL,
    '1.2.0\n',
    '',
  ),
  ping: product('tool', ['src/tool.js', "else if (command === 'ping') console.log('pong');\n", ''], TOOL, 'pong\n', ''),
  exit: product('tool', ['src/tool.js', 'process.exit(2)', 'process.exit(1)'], TOOL, '2', '1'),
  century: product(
    'python',
    ['leap.py', '366 if year % 400 == 0 else 365', '366'],
    'e2e/leap.scenario.yaml',
    '365\n',
    '366\n',
  ),
  area: product('python', ['leap.py', 'width * height', 'width + height'], 'e2e/leap.scenario.yaml', '42\n', '13\n'),
  words: product('go', ['tally.go', 'strings.Fields(text)', 'strings.Split(text, " ")'], 'e2e/tally.scenario.yaml'),
  square: product('rust', ['src/lib.rs', 'n * n', 'n + n'], 'e2e/square.scenario.yaml', '144\n', '24\n'),
  double: product('ruby', ['double.rb', 'n * 2', 'n + 2'], 'e2e/double.scenario.yaml', '42\n', '23\n'),

  ambiguous: defect('shop', [CART, 'expect: {role: status}', 'expect: {css: p}'], CART),
  misspelt: defect('shop', [CART, 'text: Total 37.50', 'txet: Total 37.50'], CART),
  indented: defect('shop', [CART, '        text: Total 37.50', '       text: Total 37.50'], CART),
  program: defect('tool', [TOOL, 'node, $PROJECT/src/tool.js, greet', './bin/tool, greet'], TOOL),
  method: defect('spec', [SPEC, "getByLabel('Quantity')", "getByLable('Quantity')"], SPEC),
  matcher: defect('spec', [SPEC, 'toHaveText(TOTAL)', 'toHaveTxt(TOTAL)'], SPEC),
  module: defect('spec', [SPEC, './helpers', './helper'], SPEC),
  syntax: defect('spec', [SPEC, ".fill('3');", ".fill('3';"], SPEC),
  several: defect('spec', [SPEC, "page.getByRole('status')", "page.locator('p')"], SPEC),
  goTest: defect('go', ['tally_test.go', 'words("a', 'word("a'], 'e2e/tally.scenario.yaml'),

  renamed: drift('shop', ['public/index.html', '>Pay<', '>Pay now<'], CART),
  specRenamed: drift('spec', ['public/index.html', '>Pay<', '>Pay now<'], SPEC),
};
