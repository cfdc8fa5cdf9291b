// `provewright plan --run` through real Appium, on a simulated Android device.
import { expect, test } from 'vitest';
import YAML from 'yaml';
import { json } from '../intent/support.mts';
import { android, phoneProject } from '../mobile/support.mts';

const button = (id: string, text: string) => `<Button android:id="@+id/${id}" android:text="${text}"/>`;
const SOURCE = {
  'build.gradle': 'applicationId "test.example.notes"',
  'AndroidManifest.xml': `<manifest><activity android:name=".Main"><intent-filter><category android:name="android.intent.category.LAUNCHER"/></intent-filter></activity><activity android:name=".Edit"/></manifest>`,
  'layout/main.xml': button('edit', 'Details'),
  'layout/edit.xml': button('save', 'Save'),
  'Main.java':
    'class Main extends Activity { void f() { findViewById(R.id.edit).setOnClickListener(v -> start(new Intent(this, Edit.class))); } }',
  'Edit.java': 'class Edit extends Activity { void f() { findViewById(R.id.save).setOnClickListener(v -> save()); } }',
};

test('a flow scrolls to its control, its crash is shrunk, the next flow still runs, and nothing is paid', async () => {
  const pixel = await android({
    id: 'test.example.notes',
    start: 'home',
    screens: {
      home: [
        { title: 'Home' },
        { button: 'Plus', dialog: { title: 'Pay $5?', text: 'Once.', accept: {} } },
        ...Array.from({ length: 11 }, (_, row) => ({ text: `Note ${row}` })),
        { button: 'Details', go: 'edit' },
      ],
      edit: [
        { title: 'Edit' },
        { field: 'Name', key: 'name' },
        { button: 'Save', crash: { type: 'java.lang.IllegalStateException', at: 'Edit.save' } },
      ],
    },
  });
  const app = phoneProject({ android: pixel.appium }, SOURCE, { use: 'actionTimeout: 2000' });
  const paying = ['--describe', 'tap "Plus" and tap "OK"'];
  const ran = await json(app, ['plan', '--run', '--flows', '2', ...paying], { env: pixel.env });
  expect(ran.results, JSON.stringify(ran)).toMatchObject([
    { status: 'failed', reason: expect.stringContaining('IllegalStateException') },
    { status: 'partial', reason: 'press "OK": it has an outside effect (pay)' },
  ]);
  expect(ran.findings).toMatchObject([{ kind: 'crash', reproduced: true }]);
  expect(pixel.app.touched).not.toContain('OK');

  const text = app.read(ran.findings[0].file);
  expect(YAML.parse(text).steps.some((step) => step.fill)).toBe(false);
  app.write({ 'e2e/crash.scenario.yaml': text });
  const run = await app.run([], { env: pixel.env });
  expect(run.classification.failures, run.output).toMatchObject([{ class: 'product_defect', rule: 'app-crashed' }]);

  const other = await json(app, ['plan', '--run', '--flows', '1', '--package', 'test.other'], { env: pixel.env });
  expect(other.error.code).toBe('unconfirmed_app');
});
