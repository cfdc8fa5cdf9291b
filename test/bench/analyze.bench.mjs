// `analyze` on 100,000 lines of each language, and on ten times as much of them all.
import { Project } from '../support/project.mjs';
import { paired, seconds } from './paired.mjs';

const LINES = Number(process.env.BENCH_LINES ?? 100_000);
const ROWS = 8;
const rows = (row) => Array.from({ length: ROWS }, (_, n) => row(n)).join('\n');

/** For each language: what marks the project, and one screen with its route, handlers and API calls. */
const STACKS = {
  TypeScript: [
    { 'web/package.json': '{ "dependencies": { "react-router": "7" } }' },
    (n) => ({
      [`web/src/f${n}/paths.ts`]: `export const paths = { own: '/f${n}', api: '/api/f${n}' } as const;\n`,
      [`web/src/f${n}/page.tsx`]: `import { paths } from './paths';
export function Page${n}({ items }: { items: Item[] }) {
  return (<main>
${rows(
  (row) => `    <section className="row" hidden={items.length < ${row}}>
      <h2>{items[${row}]?.title ?? 'None'}</h2>
      <button onClick={() => fetch(\`\${paths.api}/${row}\`, { method: 'POST' })}>
        Save ${row}
      </button>
    </section>`,
)}
  </main>);
}
export const route = { path: paths.own, element: <Page${n} /> };
`,
    }),
  ],
  Kotlin: [
    {},
    (n) => ({
      [`kotlin/f${n}/Screen.kt`]: `const val ROUTE = "f${n}"
fun NavGraphBuilder.f${n}() {
    composable(ROUTE) { F${n}Screen(emptyList()) }
}

@Composable
fun F${n}Screen(items: List<Item>) {
${rows(
  (row) => `    Row(modifier = Modifier.padding(${row}.dp).fillMaxWidth()) {
        Text(items.getOrNull(${row})?.title ?: "None")
        Button(onClick = { client.post("/api/$ROUTE/${row}") }) {
            Text("Save ${row}")
        }
    }`,
)}
}
`,
    }),
  ],
  Java: [
    { 'java/AndroidManifest.xml': '<manifest/>' },
    (n) => ({
      [`java/f${n}/F${n}.java`]: `public class F${n} extends Fragment {
${rows(
  (row) => `    private void bind${row}(View root, List<Item> items) {
        Button button = root.findViewById(R.id.save${row});
        if (items.size() > ${row}) {
            button.setOnClickListener(view -> client.post("/api/f${n}/" + items.get(${row}).id));
        }
    }`,
)}
}
`,
    }),
  ],
  Swift: [
    {},
    (n) => ({
      [`swift/F${n}/View.swift`]: `struct F${n}View: View {
    let items: [Item]
    var body: some View {
        List {
${rows(
  (row) => `            HStack(spacing: ${row}) {
                Text(items.first?.title ?? "None").font(.headline)
                Button("Save ${row}") {
                    client.post("/api/f${n}/\\(items[${row}].id)")
                }
            }`,
)}
        }.navigationTitle("F${n}")
    }
}
`,
    }),
  ],
  Dart: [
    { 'dart/pubspec.yaml': 'dependencies:\n  flutter:\n    sdk: flutter\n' },
    (n) => ({
      [`dart/lib/f${n}/screen.dart`]: `final route = GoRoute(path: '/f${n}', builder: (context, state) => const F${n}Screen());
class F${n}Screen extends StatelessWidget {
  Widget build(BuildContext context) => Column(children: [
${rows(
  (row) => `    Row(children: [
      Text(items[${row}].title ?? 'None'),
      TextButton(
        onPressed: () => client.post('/api/f${n}/${row}'),
        child: const Text('Save ${row}'),
      )]),`,
)}
  ]);
}
`,
    }),
  ],
};

export default async function ({ sandbox }) {
  /** Gives a function that times one run, which must find every screen and every call. */
  function timer(stacks, lines) {
    const files = {};
    let screens = 0;
    for (const [marks, screen] of stacks) {
      const count = Math.ceil(lines / stacks.length / Object.values(screen(0)).join('').split('\n').length);
      for (let n = 0; n < count; n++) Object.assign(files, screen(n));
      Object.assign(files, marks);
      screens += count;
    }
    const project = new Project(sandbox, files);
    return async () => {
      const start = performance.now();
      const { stdout, stderr } = await project.spawn('provewright', ['analyze', '--json'], { maxBuffer: 1e9 });
      const time = performance.now() - start;
      const { pages, api_calls: calls } = JSON.parse(stdout);
      if (pages?.length !== screens || calls.length !== screens * ROWS) {
        throw new Error(`Found ${pages?.length} of ${screens} screens and ${calls?.length} calls.\n${stderr}`);
      }
      return time;
    };
  }

  const size = LINES.toLocaleString('en');
  const results = [];
  for (const [language, stack] of Object.entries(STACKS)) {
    const time = await timer([stack], LINES)();
    results.push({
      name: `analyze, ${size} lines of ${language}`,
      measured: seconds(time),
      target: 'under 10 s',
      met: time < 10_000,
    });
  }
  const all = Object.values(STACKS);
  const { ours, plain, ratio } = await paired(1, timer(all, LINES * 10), timer(all, LINES));
  const measured = `${ratio.toFixed(1)}x (${seconds(ours)} to ${seconds(plain)})`;
  return [
    ...results,
    { name: `analyze, ten times ${size} lines of all five`, measured, target: 'at most 10x', met: ratio <= 10 },
  ];
}
