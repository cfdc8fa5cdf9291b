// The places where an app reacts to a press or a submission, each with its control's label.
import { annotation, attribute, callsIn, dotted, enclosing, has, labelled, within, type Code } from './code/code';
import { append, type Codebase } from './code/codebase';
import { firstOf, Reading } from './code/reading';
import type { Labels } from './labels';

export interface FoundHandler {
  at: Code;
  event: string;
  label?: string;
}

const AS_ARGUMENT =
  /^(?:on|android:on|@|v-on:)(click|press|tap|longclick|longpress|doubleclick|submit|finish|checkedchange)(?:ed)?(?:\.|$)/i;
const AS_MODIFIER = /^(clickable|combinedClickable|onTapGesture|onLongPressGesture|onSubmit)$/;
const AS_LISTENER = /^set(?:Navigation)?On(Click|LongClick|CheckedChange|PreferenceClick)Listener$/;
const AS_CONTROL = /^(Button|UIAlertAction|UIAction|UIBarButtonItem|set(Positive|Negative|Neutral)Button)$/;
const EVENTS: [RegExp, string][] = [
  [/long/i, 'long_press'],
  [/double/i, 'double_click'],
  [/submit|finish/i, 'submit'],
  [/change/i, 'change'],
];

export function findHandlers(codebase: Codebase, labels: Labels): FoundHandler[] {
  const views = new Views(codebase);
  const handler = (at: Code, name: string, label: string | undefined): FoundHandler => ({
    at,
    event: EVENTS.find(([pattern]) => pattern.test(name))?.[1] ?? 'click',
    label,
  });
  const ofCall = (call: Code): FoundHandler[] => {
    const { name, file } = call;
    const given = call.parts.filter((part) => AS_ARGUMENT.test(part.label ?? '') && part.name !== 'null');
    if (given.length > 0) {
      return given
        .map((at) => handler(at, at.label!, labels.of(/submit|finish/i.test(at.label!) ? submitOf(call) : call)))
        .filter(({ at, label }) => label ?? !onlyPassesOn(at));
    }
    if (has(call, 'tag') && /^form$/i.test(name) && labelled(call, 'action', 'method'))
      return [handler(call, 'submit', labels.of(submitOf(call)))];
    if (AS_MODIFIER.test(name)) {
      const control =
        file.language === 'swift'
          ? call.on
          : enclosing(call, ({ label, parent }) => label === 'modifier' && parent)?.parent;
      return [
        handler(
          call,
          name,
          labels.of(control ?? enclosing(call, (one) => /^[A-Z]/.test(one.name) && one.kind === 'call')),
        ),
      ];
    }
    if (AS_LISTENER.test(name)) return [handler(call, name, labels.of(views.behind(call.on)))];
    if (name === 'addTarget') return [handler(call, '', labels.said(titleSetOn(call)))];
    if (name === 'action' && attribute(call, 'selector') && !/(^|\/)macos\//i.test(file.path)) {
      const control = call.parent?.parent;
      return [
        handler(
          views.action(call) ?? call,
          '',
          firstOf(callsIn(control), (one) => labels.said(labelled(one, 'title'))),
        ),
      ];
    }
    if (!AS_CONTROL.test(name) || has(call, 'tag') || file.language === 'dart' || call.parts.length < 2) return [];
    const standard = labelled(call, 'barButtonSystemItem', 'systemItem')?.name.replace(/^./, (first) =>
      first.toUpperCase(),
    );
    return [handler(call, '', standard ?? (name.startsWith('set') ? labels.said(call.parts[0]) : labels.of(call)))];
  };
  // A branch on `R.id.x`, in a listener for a menu or for several views.
  const ofBranch = (branch: Code): FoundHandler[] => {
    const isInListener = enclosing(branch, ({ name }) => /ItemSelected|ItemClick|^onClick$/.test(name));
    const view = isInListener && firstOf(within(branch.key), (one) => views.withId(one));
    return view ? [handler(branch, '', labels.of(view))] : [];
  };
  return [
    ...codebase.all('call', 'script', 'kotlin', 'java', 'swift', 'dart', 'xml').flatMap(ofCall),
    ...codebase.all('case', 'kotlin', 'java').flatMap(ofBranch),
  ].filter(({ at }) => !enclosing(at, (one) => annotation(one, /Preview/) ?? one.name.endsWith('_Previews')));
}

/** As the inside of a project's own button does, which is read where it is used. */
function onlyPassesOn({ kind, name, on }: Code): boolean {
  return kind === 'name' && /^on[A-Z]/.test(name) && (!on || /^(props|widget)$/.test(on.name));
}

/** The button that sends a form; the form's first text is some field's. */
function submitOf(form: Code): Code | undefined {
  const buttons = callsIn(form).filter(({ name }) => /button|btn/i.test(name));
  return callsIn(form).find((one) => attribute(one, 'type', 'htmlType', 'native-type') === 'submit') ?? buttons.at(-1);
}

function titleSetOn({ on, file, parent }: Code): Code | undefined {
  const scope = parent && enclosing(parent, ({ kind }) => kind === 'class');
  const setter = callsIn(scope).find(
    (call) => call.name === 'setTitle' && call.on?.name === on?.name && call.file === file,
  );
  return setter?.parts[0];
}

/** The views of Android's layouts and menus, and the actions of storyboards. */
class Views {
  private readonly byId = new Map<string, Code[]>();
  private readonly mentions = new Map<string, Set<string>>();

  constructor(private readonly codebase: Codebase) {
    for (const view of codebase.all('call', 'xml')) {
      const id = attribute(view, 'android:id');
      if (id) append(this.byId, plain(id.replace(/^.*\//, '')), view);
    }
  }

  /** Through `findViewById`, a view binding or a synthetic property. */
  behind(code: Code | undefined): Code | undefined {
    if (!code) return undefined;
    return firstOf(within(new Reading(this.codebase).value(code)), (one) => this.withId(one)) ?? this.named(code);
  }

  withId(code: Code): Code | undefined {
    return dotted(code.on).endsWith('R.id') ? this.named(code) : undefined;
  }

  /** The method that a storyboard's action calls. */
  action(element: Code): Code | undefined {
    const scene = enclosing(element, (one) => attribute(one, 'id') === attribute(element, 'destination'));
    const type = this.codebase.classNamed(attribute(scene, 'customClass') ?? '', element);
    return new Reading(this.codebase).member(type, attribute(element, 'selector')!.replace(/(WithSender)?:.*/, ''));
  }

  /** An id that several layouts use means the one in a layout that the file names. */
  private named({ name, file }: Code): Code | undefined {
    const views = this.byId.get(plain(name)) ?? [];
    if (views.length < 2) return views[0];
    if (!this.mentions.has(file.path)) {
      const names = within(this.codebase.files.get(file.path)).flatMap((one) => [one.name, ...(one.head?.types ?? [])]);
      this.mentions.set(file.path, new Set(names.map((one) => plain(one.replace(/Binding$/, '')))));
    }
    return views.find((view) => this.mentions.get(file.path)!.has(plain(view.file.path.replace(/^.*\/|\.xml$/g, ''))));
  }
}

/** The same for `save_button` and `saveButton`. */
const plain = (name: string) => name.replaceAll('_', '').toLowerCase();
