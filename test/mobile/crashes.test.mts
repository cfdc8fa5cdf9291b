// Crash logs, written after those that Android, iOS, Flutter and React Native really give.
import { expect, test } from 'vitest';
import { built } from '../format/compile.mts';
import { dedent } from '../support/index.mts';

const { troublesInLogcat } = built('drivers/mobile/crashes/logcat');
const { CrashWatch } = built('drivers/mobile/crashes/watch');
const { troublesInCrashReports, troublesInSyslog } = built('drivers/mobile/crashes/apple');

const APP = 'test.shop.app';
const entries = (lines) => lines.map((message, timestamp) => ({ message, timestamp }));
const log = (pid, level, tag, text) =>
  dedent(text)
    .trimEnd()
    .split('\n')
    .map((line) => `03-09 10:00:01.250  ${pid}  ${pid} ${level} ${tag.padEnd(8)}: ${line}`);
const started = (pid, name = APP) =>
  log(600, 'I', 'ActivityManager', `Start proc ${pid}:${name}/u0a190 for top-activity`);
const read = (...lines) => troublesInLogcat(entries(lines.flat()), APP);
const told = (troubles) => troubles.map(({ kind, summary }) => `${kind} ${summary}`);

const javaCrash = ({ pid = 41, name = APP, index = 3, line = 12, lambda = 2, method = 'total' } = {}) =>
  log(
    pid,
    'E',
    'AndroidRuntime',
    `
    FATAL EXCEPTION: main
    Process: ${name}, PID: ${pid}
    java.lang.RuntimeException: Unable to start activity ComponentInfo{${name}/${name}.Main}
    \tat android.app.ActivityThread.performLaunchActivity(ActivityThread.java:3645)
    \tSuppressed: kotlinx.coroutines.internal.DiagnosticCoroutineContextException: [Job@1f]
    Caused by: java.lang.IllegalStateException: no cart
    \tat test.shop.app.Main.onCreate(Main.kt:9)
    Caused by: java.lang.IndexOutOfBoundsException: Index ${index} out of bounds for length 0
    \tat java.util.ArrayList.get(ArrayList.java:434)
    \tat test.shop.app.cart.CartKt.${method}$lambda$${lambda}(Cart.kt:${line})
    \t... 11 more
  `,
  );

test('a Java crash is named by its last cause and the first frame of the app, whatever else is logged between', () => {
  const noisy = javaCrash().flatMap((line) => [
    `${line}\r`,
    ...log(77, 'E', 'AndroidRuntime', '\tat other.Thing.run(Thing.java:1)'),
  ]);
  expect(told(read(noisy))).toEqual([
    'crash IndexOutOfBoundsException: Index 3 out of bounds for length 0 in CartKt.total$lambda$2 (Cart.kt:12)',
  ]);
});

test('a signature outlasts lines, numbers and process ids, and tells functions apart', () => {
  const [one, again, other] = [{}, { pid: 52, index: 8, line: 40, lambda: 5 }, { method: 'tax' }].map(
    (change) => read(javaCrash(change))[0].signature,
  );
  expect(again).toBe(one);
  expect(other).not.toBe(one);
});

test("other apps' troubles are left out, and the app's other processes are not", () => {
  const dart = log(88, 'E', 'flutter', 'Unhandled Exception: Bad state: theirs');
  const anr = log(600, 'E', 'ActivityManager', `ANR in ${APP}.widget`);
  expect(read(started(41), started(88, `${APP}2`), javaCrash({ pid: 88, name: `${APP}2` }), dart, anr)).toEqual([]);
  expect(read(javaCrash({ name: `${APP}:sync` }))).toHaveLength(1);
});

test('ANRs, native crashes, and Dart and React Native errors', () => {
  const troubles = read(
    started(41),
    log(
      600,
      'E',
      'ActivityManager',
      `\nANR in ${APP} (${APP}/.cart.CartActivity)\nPID: 41\nReason: Input dispatching timed out (9f2 is not responding. Waited 5003ms)`,
    ),
    log(41, 'F', 'libc', 'Fatal signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0 in tid 41'),
    log(
      90,
      'F',
      'DEBUG',
      `
      *** *** *** *** *** ***
      pid: 41, tid: 41, name: shop.app  >>> ${APP} <<<
      signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0
      Cause: null pointer dereference
            #00 pc 000000000004a1c0  /apex/com.android.runtime/lib64/bionic/libc.so (strlen+16) (BuildId: 0a)
            #01 pc 0000000000000f1c  /data/app/~~aB==/${APP}-x==/base.apk!libtea.so (offset 0x5000) (brew(char const*)+28) (BuildId: 1b)
    `,
    ),
    log(
      41,
      'E',
      'flutter',
      `
      [ERROR:flutter/runtime/dart_vm_initializer.cc(40)] Unhandled Exception:
      Null check operator used on a null value
      #0      State.context (package:flutter/src/widgets/framework.dart:954)
      #1      _CartState.pay.<anonymous closure> (package:shop/cart.dart:31:7)
      <asynchronous suspension>
    `,
    ),
    log(
      41,
      'I',
      'flutter',
      `
      ══╡ EXCEPTION CAUGHT BY WIDGETS LIBRARY ╞════
      The following RangeError was thrown building Cart(dirty):
      Invalid value: Valid value range is empty: 0
      #0      List.[] (dart:core-patch/growable_array.dart:264:36)
      #1      Cart.build (package:shop/cart.dart:12:20)
    `,
    ),
    log(41, 'W', 'ReactNativeJS', 'Warning: Each child in a list should have a unique "key" prop.'),
    log(
      41,
      'E',
      'ReactNativeJS',
      "\nTypeError: Cannot read property 'sum' of undefined\n\nThis error is located at:\n    in RCTView\n    in Basket (created by App)",
    ),
    log(
      41,
      'E',
      'AndroidRuntime',
      `
      FATAL EXCEPTION: mqt_native_modules
      Process: ${APP}, PID: 41
      com.facebook.react.common.JavascriptException: TypeError: undefined is not a function, js engine: hermes, stack:
      anonymous@1:2546
      checkOut@1:9278
      \tat com.facebook.react.modules.core.ExceptionsManagerModule.reportException(ExceptionsManagerModule.java:65)
    `,
    ),
  );
  expect(told(troubles)).toEqual([
    'anr ANR: Input dispatching timed out in CartActivity',
    'crash SIGSEGV: null pointer dereference in brew(char const*) (libtea.so)',
    'error Dart error: Null check operator used on a null value in _CartState.pay (cart.dart:31:7)',
    'error RangeError: Invalid value: Valid value range is empty: 0 in Cart.build (cart.dart:12:20)',
    "error TypeError: Cannot read property 'sum' of undefined in Basket",
    'crash TypeError: undefined is not a function in checkOut',
  ]);
});

test('iOS reports, new and old', () => {
  const ips = (bundleID, body) =>
    `${JSON.stringify({ app_name: 'Shop', bundleID, bug_type: '309' })}\n${JSON.stringify({ procName: 'Shop', usedImages: [{ name: 'libswiftCore.dylib' }, { name: 'Shop.debug.dylib' }], ...body }, null, 2)}`;
  const frames = [
    { imageIndex: 0, symbol: '_assertionFailure(_:_:file:line:flags:)' },
    { imageIndex: 1, symbol: 'closure #1 in CartView.pay()', sourceFile: '/src/CartView.swift', sourceLine: 44 },
  ];
  const trap = {
    exception: { type: 'EXC_BREAKPOINT' },
    asi: { swift: ['Swift/Array.swift:4: Fatal error: Index out of range'] },
    threads: [{ frames: [] }, { triggered: true, frames }],
  };
  const old = dedent(`
    Process:               Shop [512]
    Identifier:            ${APP}
    Exception Type:        EXC_CRASH (SIGABRT)

    Application Specific Information:
    *** Terminating app due to uncaught exception 'NSInvalidArgumentException', reason: 'unrecognized selector'

    Last Exception Backtrace:
    0   CoreFoundation                0x180a1b2c8 __exceptionPreprocess + 164
    1   Shop                          0x1024c5f10 -[CartController pay:] + 88 (CartController.m:31)
  `);
  const reports = [
    ips(APP, trap),
    ips('other.app', trap),
    ips(APP, {}),
    old.replaceAll('\n', '\r\n'),
    ips(APP, { exception: {}, termination: { code: 0x8badf00d } }),
    'junk',
  ];
  expect(told(troublesInCrashReports(entries(reports), APP))).toEqual([
    'crash EXC_BREAKPOINT: Index out of range in CartView.pay() (CartView.swift:44)',
    'crash NSInvalidArgumentException: unrecognized selector in -[CartController pay:] (CartController.m:31)',
    'anr watchdog',
  ]);
});

test("Dart and React Native errors in iOS's log", () => {
  const lines = [
    '2027-03-09 10:00:01.250 Df Runner[512:9a1] (Flutter) [ERROR:flutter/runtime/dart_vm_initializer.cc(41)] Unhandled Exception: Bad state: No element',
    '#0      Cart.first (package:shop/cart.dart:8:3)',
    'Mar  9 10:00:02 iPhone Other(Flutter)[77] <Notice>: flutter: Unhandled Exception: theirs',
    '2027-03-09 10:00:03.000 E  Runner[512:9a2] [com.facebook.react.log:javascript] TypeError: x is not a function',
  ];
  expect(told(troublesInSyslog(entries(lines), (name) => name === '512'))).toEqual([
    'error Bad state: No element in Cart.first (cart.dart:8:3)',
    'error TypeError: x is not a function',
  ]);
});

const fatal = (...frames) =>
  log(
    41,
    'E',
    'AndroidRuntime',
    ['FATAL EXCEPTION: main', `Process: ${APP}, PID: 41`, 'java.lang.IllegalStateException', ...frames].join('\n'),
  );
const at = (name) => `\tat ${name}(Cart.kt:1)`;

test.each([
  ['Cart$pay$1.invokeSuspend', 'Cart$pay$2$1.invokeSuspend', 'Cart$load$1.invokeSuspend'],
  ['Cart.lambda$pay$0$test-shop-app-Cart', 'Cart.lambda$pay$3', 'Cart.lambda$load$0'],
  ['CartKt.Row$lambda$1$lambda$0', 'CartKt.Row$lambda-4', 'CartKt.Bar$lambda$1$lambda$0'],
])('%s is one cause with %s, and not with %s', (...names) => {
  const [one, same, other] = names.map((name) => read(fatal(at(`${APP}.${name}`)))[0].signature);
  expect([same === one, other === one]).toEqual([true, false]);
});

test("the last cause is found after a long stack, and in another of the app's modules", () => {
  const long = Array(600).fill(at('androidx.compose.runtime.Composer.run'));
  const cause = [
    'Caused by: java.lang.NumberFormatException',
    at('test.shop.money.Price.parse'),
    at(`${APP}.Main.show`),
  ];
  const [{ summary, trace }] = read(fatal(...long, ...cause));
  expect([summary, trace.includes('Caused by')]).toEqual(['NumberFormatException in Price.parse (Cart.kt:1)', true]);
});

test('wrapped Dart reports, packages named after Flutter, and objects and rejections that React Native logs', () => {
  const troubles = read(
    started(41),
    log(
      41,
      'I',
      'flutter',
      `
      ══╡ EXCEPTION CAUGHT BY WIDGETS LIBRARY ╞════
      The following _TypeError was thrown building Cart(dirty, dependencies:
      [MediaQuery], state: _CartState#1a2b3):
      Null check operator used on a null value
      #0      _CartState.build
      (package:flutter_application_1/cart.dart:12:20)
      #1      StatefulElement.build (package:flutter/src/widgets/framework.dart:5729:27)
    `,
    ),
    log(
      41,
      'E',
      'flutter',
      `
      Unhandled Exception: FormatException: no date
      #0      Jiffy.parse (package:jiffy/src/jiffy.dart:9:1)
      #1      Order.due (package:shop/order.dart:4:2)
    `,
    ),
    log(
      41,
      'E',
      'ReactNativeJS',
      "{ [TypeError: no sum]\n  componentStack: '\\n    at View (a)\\n    at Basket (a)' }",
    ),
    log(41, 'W', 'ReactNativeJS', 'Possible Unhandled Promise Rejection (id: 0):\nTypeError: no tax\n    at load (a)'),
  );
  expect(told(troubles)).toEqual([
    'error _TypeError: Null check operator used on a null value in _CartState.build (cart.dart:12:20)',
    'error FormatException: no date in Order.due (order.dart:4:2)',
    'error TypeError: no sum in Basket',
    'error TypeError: no tax in load',
  ]);
});

const tombstone = log(
  90,
  'F',
  'DEBUG',
  `
  *** *** *** ***
  pid: 41, tid: 41, name: shop.app  >>> ${APP} <<<
  signal 6 (SIGABRT), code -1 (SI_QUEUE)
        #00 pc 00000000000b1c08  /data/app/x/lib/arm64/libc++_shared.so (__cxa_throw+120)
        #01 pc 0000000000000f1c  /data/app/x/lib/arm64/libtea.so (BuildId: 1b)
`,
);

test('crashes of a build without symbols are told apart by their offset', () => {
  const report = (...offsets) =>
    `{"bundleID":"${APP}"}\n${JSON.stringify({
      procName: 'Shop',
      exception: { type: 'EXC_BREAKPOINT' },
      usedImages: [{ name: 'Shop' }],
      threads: [{ frames: offsets.map((imageOffset) => ({ imageIndex: 0, imageOffset })) }],
    })}`;
  const troubles = [...troublesInCrashReports(entries([report(255, 16), report(16)]), APP), ...read(tombstone)];
  expect(troubles.map(({ signature }) => signature.trim())).toEqual([
    'EXC_BREAKPOINT Shop+0xff',
    'EXC_BREAKPOINT',
    'SIGABRT libtea.so+0xf1c',
  ]);
});

/** On a double of the client, whose log gives these lines read by read. */
function watching(isRunning, ...reads) {
  const client = { skew: 0, post: async () => entries(reads.shift() ?? []) };
  return new CrashWatch({ client, platform: 'android', appId: APP, shouldRun: true, isRunning: () => isRunning });
}

test('a stack that comes well after its signal is waited for', async () => {
  const signal = [...started(41), ...log(41, 'F', 'libc', 'Fatal signal 6 (SIGABRT), code -1')];
  expect((await watching(false, signal, [], tombstone).crash('closely')).summary).toContain('libtea.so');
});

test('an app that dies without a report has crashed, unless it has started itself again', async () => {
  const died = log(600, 'I', 'ActivityManager', `Process ${APP} (pid 41) has died: fg  TOP`);
  expect((await watching(false, died).crash('closely')).signature).toBe('no report');
  expect(await watching(true, died).crash('closely')).toBeUndefined();
});
