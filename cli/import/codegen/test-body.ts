// The statements of one test, as steps. Codegen spreads a popup, a download or a dialog over several statements.
import type { Node } from 'estree';
import { NoStep, noStep, type RecordedStep, type Recording, type Step } from '../recording';
import { ACTIONS, PAGE_STEPS } from './actions';
import { assertionOf } from './assertions';
import { targetOf } from './locator';
import { bodyOf, chainOf, expressionOf, nameOf, textOf, valueOf, type Link } from './syntax';

const WAITS = /^(waitForTimeout|waitForLoadState|pause)$/;

export class TestBody {
  readonly steps: RecordedStep[] = [];
  /** The tab of each page's variable: its name, or its position. */
  private readonly tabs = new Map([['page', 'main']]);
  /** The pages whose tab has gone to one that was opened by hand. */
  private readonly displaced = new Set<string>();
  private tab: string | undefined = 'main';
  /** What the next action is said to bring about, each with the line that said so. */
  private coming: RecordedStep[] = [];
  /** The variables that hold what `waitForEvent` gave, each with its effect and then its action. */
  private readonly promises = new Map<string, Step>();
  private line = 0;

  constructor(
    private readonly code: string,
    private readonly recording: Recording,
  ) {}

  read(statement: Node): void {
    const { start, end } = statement.loc!;
    this.line = start.line;
    try {
      if (statement.type === 'VariableDeclaration') {
        for (const { id, init } of statement.declarations) this.readDeclaration(id, init ?? noStep('this is no step'));
      } else if (statement.type !== 'EmptyStatement') this.readCall(expressionOf(statement));
    } catch (error) {
      if (!(error instanceof NoStep)) throw error;
      this.recording.unconverted.push({ line: start.line, endLine: end.line, message: error.message });
      this.dropComing();
    }
  }

  finish(): RecordedStep[] {
    this.dropComing();
    while (this.steps.at(-1)?.step.close_tab !== undefined) this.steps.pop();
    return this.steps;
  }

  private readDeclaration(id: Node, init: Node): void {
    const variable = id.type === 'ArrayPattern' ? id.elements[0] : id;
    const name = variable?.type === 'Identifier' ? variable.name : noStep('this is no step');
    const chain = chainOf(init);
    const called = nameOf(chain);
    if (called === 'Promise.all') {
      this.readTogether(chain, name);
      this.receive(name, name);
    } else if (called.endsWith('.waitForEvent')) this.awaitEvent(chain, name);
    else if (this.promises.has(called)) this.receive(called, name);
    // A tab is dealt with where it is first used.
    else if (called !== 'context.newPage') noStep('a scenario has no variables of this kind');
  }

  private readCall(expression: Node): void {
    const chain = chainOf(expression);
    // A scenario ends at its first failure, which is a failure all the same.
    const isSoft = nameOf(chain.slice(0, 2)) === 'expect.soft';
    const [first, ...rest] = isSoft ? [{ ...chain[1]!, name: 'expect' }, ...chain.slice(2)] : chain;
    const called = nameOf(chain);
    const args = chain.at(-1)?.args ?? noStep('this is no step');
    if (called === 'Promise.all') return this.readTogether(chain, '');
    if (called === 'test.step') return (bodyOf(args[1]) ?? noStep('this is no step')).forEach((one) => this.read(one));
    if (first!.name === 'expect' && first!.args) {
      const [page, ...locator] = chainOf(first!.args[0]);
      this.requirePage(page?.name);
      const target = locator.length > 0 ? targetOf(locator, this.code) : undefined;
      return this.add(page?.name ?? '', [assertionOf(target, rest)]);
    }

    this.requirePage(first!.name);
    const onPage = nameOf(rest);
    const method = rest.pop()?.name ?? called;
    if (onPage === 'once' || onPage === 'on') return this.readHandler(args, onPage);
    if (onPage === 'close') return this.close(first!.name);
    if (WAITS.test(onPage)) return this.note(`\`${onPage}\` is left out, as steps wait by themselves`);
    const pageStep = PAGE_STEPS.get(onPage);
    if (pageStep) return this.add(first!.name, [pageStep(args)], onPage === 'keyboard.press');
    const action = rest.every((link) => link.args) ? ACTIONS.get(method) : undefined;
    if (!action) noStep(`no step does \`${rest.every((link) => link.args) ? method : onPage}\``);
    const steps =
      rest.length > 0 ? action(targetOf(rest, this.code), args) : action({ css: textOf(args[0]) }, args.slice(1));
    this.add(first!.name, [steps].flat(), true);
  }

  /** The older form: `const [page1] = await Promise.all([page.waitForEvent('popup'), page.click(...)])`. */
  private readTogether(chain: Link[], name: string): void {
    const [list] = chain.at(-1)!.args ?? [];
    for (const call of list?.type === 'ArrayExpression' ? list.elements : noStep('this is no step')) {
      const inner = chainOf(call);
      if (inner.at(-1)?.name === 'waitForEvent') this.awaitEvent(inner, name);
      else if (inner.at(-1)?.name !== 'waitForNavigation') this.readCall(call ?? noStep('this is no step'));
    }
  }

  private awaitEvent(chain: Link[], variable: string): void {
    const event = textOf(chain.at(-1)!.args?.[0]);
    if (!['popup', 'page', 'download'].includes(event)) noStep(`no step waits for the event \`${event}\``);
    const step = event === 'download' ? { download: true } : { opens_tab: variable.replace(/Promise$/, '') || 'tab' };
    this.promises.set(variable, step);
    this.coming.push({ line: this.line, step });
  }

  private receive(promise: string, variable: string): void {
    const tab = this.promises.get(promise)?.opens_tab;
    if (typeof tab === 'string') this.tabs.set(variable, tab);
  }

  private readHandler([event, handler]: Node[], how: string): void {
    if (textOf(event) !== 'dialog') noStep('a scenario has no event handlers');
    const calls = (bodyOf(handler) ?? []).map((statement) => chainOf(expressionOf(statement)));
    const [[, answer] = [], ...others] = calls.filter((chain) => nameOf(chain) !== 'console.log');
    if (others.length > 0 || !/^(accept|dismiss)$/.test(answer?.name ?? '')) {
      noStep('a step can only accept or dismiss a dialog');
    }
    if (how === 'on' && answer!.name === 'accept') noStep('a step answers one dialog: write `once` before each action');
    // Dialogs are dismissed anyway.
    if (how === 'on') return;
    const text = valueOf(answer!.args?.[0]);
    this.coming.push({ line: this.line, step: { dialog: text === undefined ? answer!.name : { accept: text } } });
  }

  private add(page: string, steps: Step[], isAction = false): void {
    const tab = this.tabOf(page, steps[0]!);
    if (tab !== this.tab) this.steps.push({ line: this.line, step: { switch_tab: tab } });
    this.tab = tab;
    if (isAction) {
      for (const { step: effect } of this.coming.splice(0)) {
        Object.assign(steps.at(-1)!, effect);
        if (typeof effect.opens_tab === 'string') this.tab = effect.opens_tab;
      }
    }
    this.dropComing();
    for (const step of steps) this.steps.push({ line: this.line, step });
  }

  private requirePage(name = ''): void {
    if (this.tabs.has(name) || /^page\d+$/.test(name)) return;
    noStep(`\`${name}\` is not a page of the recording: write the line out from \`page\``);
  }

  private tabOf(page: string, step: Step): string {
    if (this.displaced.has(page)) noStep('a scenario cannot go back here from a tab that was opened by hand');
    const known = this.tabs.get(page);
    if (known !== undefined) return known;
    const position = page.slice('page'.length);
    if (step.goto === undefined) return this.tabs.set(page, position).get(page)!;

    const tab = this.tab ?? 'main';
    for (const [name, its] of this.tabs) if (its === tab) this.displaced.add(name);
    this.note('a tab was opened by hand; the scenario goes on in the tab that it is in');
    return this.tabs.set(page, tab).get(page)!;
  }

  private close(page: string): void {
    if (this.displaced.has(page)) return;
    const tab = this.tabOf(page, {});
    this.steps.push({ line: this.line, step: { close_tab: tab } });
    if (tab === this.tab) this.tab = undefined;
  }

  /** No action has come to take them. */
  private dropComing(): void {
    for (const { line, step } of this.coming.splice(0)) {
      if (step.dialog === 'dismiss') this.note('this dialog follows no action, and is dismissed', line);
      else this.recording.unconverted.push({ line, message: 'no action follows that could bring this about' });
    }
  }

  private note(message: string, line = this.line): void {
    this.recording.notes.push(`line ${line}: ${message}`);
  }
}
