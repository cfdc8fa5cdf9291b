// A selector engine for what Playwright's own cannot say. It runs in the page, apart from the page's scripts, so that
// a step stays one round trip, with Playwright's own waiting and strictness.
import { selectors } from '@playwright/test';
import { WORD_PART } from '../../format/pattern';
import type { Purpose } from './by-meaning';
import { domTools } from './in-page/dom';
import { meaningTools, type Meanings } from './in-page/meanings';
import { nameTools } from './in-page/names';
import { phraseTools, type Phrases } from './in-page/phrases';
import { shownTextTools, type ShownText } from './in-page/shown-text';
import { tableTools, type Tables } from './in-page/tables';

/** Literal `words`, or a pattern. */
export interface TextTest {
  how: 'is' | 'has' | 'lacks';
  words?: string;
  source?: string;
  flags?: string;
}

export type Query =
  | { find: 'meant'; words: string; purpose: Purpose; ticket: number }
  | { find: 'holder'; words: string }
  | { find: 'column'; source: string; flags: string }
  | { find: 'face' }
  /** The document, where it shows nothing yet. */
  | { find: 'blank' }
  /** The element, and a second one where its text fails the test: a count of 1 says "one match, and it passes". */
  | ({ find: 'text' } & TextTest);

const ENGINE = 'provewright';
let registered: Promise<void> | undefined;

export function registerEngine(): Promise<void> {
  const content = `(() => {
    const dom = (${domTools})();
    const text = (${shownTextTools})(dom);
    const phrases = (${phraseTools})(dom, text, ${JSON.stringify(WORD_PART)});
    const meanings = (${meaningTools})(dom, text, phrases, (${nameTools})(dom, text));
    return (${createEngine})(text, phrases, meanings, (${tableTools})(text));
  })()`;
  return (registered ??= selectors.register(ENGINE, { content }, { contentScript: true }));
}

export function query(what: Query): string {
  return `${ENGINE}=${encodeURIComponent(JSON.stringify(what)).replaceAll("'", '%27')}`;
}

function createEngine({ spellings, tidy }: ShownText, phrases: Phrases, meanings: Meanings, tables: Tables) {
  const LOADING = /^(loading|please wait|(로딩|불러오는) ?중|(正在)?加载中?|読み込み中)?[ .…]*$/i;

  function isBlank(root: Element): boolean {
    if (document.readyState === 'loading' || root.querySelector(':is(body, main)[aria-busy=true]')) return true;
    if (!LOADING.test(spellings(root, { what: 'seen', enough: 20 })[0]!)) return false;
    const drawn = root.querySelectorAll(
      'img[alt]:not([alt=""]), canvas, video, iframe, input, textarea, select, button',
    );
    return ![...drawn].some((element) => element.checkVisibility());
  }

  function passes(element: Element, { how, words, source, flags }: TextTest): boolean {
    // Nothing in the head is ever drawn, so it cannot be said to hide.
    const what = element.closest('head') ? 'all' : 'own';
    const isField = element.matches('input, textarea');
    const texts = isField ? [tidy((element as HTMLInputElement).value)] : spellings(element, { what });
    if (source !== undefined) return texts.some((text) => new RegExp(source, flags).test(text)) !== (how === 'lacks');
    const wanted = tidy(words!) || words!.trim();
    return how === 'is' ? texts.includes(wanted) : texts.some((text) => text.includes(wanted)) === (how === 'has');
  }

  function queryAll(scope: Element | Document, body: string): Element[] {
    const what = JSON.parse(decodeURIComponent(body)) as Query;
    const element = scope.nodeType === Node.DOCUMENT_NODE ? (scope as Document).documentElement : (scope as Element);
    if (!element) return [];
    const only = (holds: boolean) => (holds ? [element] : []);
    switch (what.find) {
      case 'meant':
        return meanings.meant(element, what.words, what.purpose, what.ticket);
      case 'holder':
        return only(phrases.holds(element, what.words));
      case 'column':
        return only(tables.isInColumn(element, new RegExp(what.source, what.flags)));
      case 'face':
        return [meanings.faceOf(element)];
      case 'blank':
        return only(isBlank(element));
      case 'text':
        return passes(element, what) ? [element] : [element, document.createElement('s')];
    }
  }

  return { queryAll, query: (scope: Element, body: string) => queryAll(scope, body)[0] ?? null };
}
