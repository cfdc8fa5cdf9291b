// The command lines with which the mutation benchmark drives semver and json5.

const semver = `1.2.3
1.2.3 0.9.0 2.0.0-beta.1 2.0.0
--reverse 1.0.0 3.0.0 2.0.0
not-a-version
1.0.0-alpha.10 1.0.0-alpha.2 1.0.0-alpha 1.0.0-1
1.0.0+b2 1.0.0+b1
-i major 1.2.3
-i minor 1.2.3
-i patch 1.2.3-rc.1
-i 1.2.3
-i premajor --preid beta 1.2.3
-i preminor 1.2.3
-i prepatch --preid rc -n 1 1.2.3
-i prerelease 1.2.3-beta.4
-i prerelease --preid beta -n false 1.2.3
-i release 1.2.3-beta.4
-i minor 1.2.3 1.2.4
-r ^1.2.0 1.1.9 1.2.0 1.9.9 2.0.0
-r ^0.2.3 0.2.3 0.2.9 0.3.0
-r ^0.0.3 0.0.3 0.0.4
-r ~1.2.3 1.2.2 1.2.9 1.3.0
-r ~1 1.9.0 2.0.0
-r 1.x 0.9.0 1.4.0 2.0.0
-r * 1.0.0 2.0.0-rc.1
-r >=1.2.0_<1.4.0 1.1.0 1.3.9 1.4.0
-r 1.2_-_2.3 1.2.0 2.3.9 2.4.0
-r <=1.2||>3 1.2.9 2.0.0 4.0.0
-r >1.0.0-alpha.3 1.0.0-alpha.7 1.1.0-alpha.1
-p -r ^1.0.0 1.1.0-alpha.1 2.0.0-0
-r ^3.0.0 1.0.0
-c v2 release-3.4
-c --rtl 1.2.3.4
-l =v1.2.3beta
--help`;

const json5 = [
  ['{}', '[]', 'null', '[true, false]', '{a: 1, b: 2,}', '[1, [2, [3]],]', `{'a b': "c", $_d1: {}}`, '{ünï: 1}'],
  ['[0, -1, +2, 10]', '[.5, 5., 1.25]', '[1e3, 1E-2, 2.5e+1]', '[0xFF, -0x10]', '[Infinity, -Infinity, NaN]'],
  [String.raw`'a\nb\tc\\'`, String.raw`"\x41\u00e9\0"`, `'one \\\ntwo'`, `"it's"`, String.raw`{\u0061b: 1}`],
  ['// note\n1', '/* a * b */ [1 /**/, 2]', '\t\r\n 1 \u00a0', '{__proto__: 1}'],
  ['', '{a 1}', '[1 2]', '{a:\n  ?}', `'open`, '01', '/* open', '1 1'],
]
  .flat()
  .map((stdin) => ({ args: [], stdin }));

export const PROGRAMS = {
  semver: {
    script: 'bin/semver.js',
    mutated: ['bin/semver.js', '{classes,functions,internal,ranges}/*.js'],
    cases: semver
      .split('\n')
      .map((line) => ({ args: line.split(' ').map((arg) => arg.replaceAll('_', ' ')), stdin: '' })),
  },
  json5: {
    script: 'lib/cli.js',
    mutated: ['lib/{cli,parse,util}.js'],
    cases: [
      ...json5,
      { args: ['-s', '2'], stdin: '{a: [1]}' },
      { args: ['--space', 'tab'], stdin: '{a: 1}' },
      { args: ['--validate'], stdin: '{a: 1}' },
      { args: ['--version'], stdin: '' },
    ],
  },
};
