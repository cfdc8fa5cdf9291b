// A page as a screen: its survey, with what a survey leaves out.
import type { Page } from '@playwright/test';
import { surveyEverything } from '../../plugin/drivers/web/survey';
import type { ElementLook } from '../../plugin/match/survey';
import { isFile, pathOf } from '../discover/links';
import type { Control, Screen } from './app';

type Details = Omit<Control, 'look' | 'kind' | 'leaves'> & {
  isLink?: boolean;
  isUnusable?: boolean;
  downloads?: boolean;
};

const MOST_CONTROLS = 400;

/** Undefined where the page does not answer. */
export async function screenOf(page: Page): Promise<Screen | undefined> {
  const survey = await surveyEverything(page);
  if (!survey) return undefined;
  const shown = survey.elements.filter(({ visible }) => visible);
  const looks = shown.filter((look) => look.enabled && kindOf(look)).slice(0, MOST_CONTROLS);
  const { details, isHtml } = await page.evaluate(
    readDetails,
    looks.map(({ place }) => place),
  );
  const here = new URL(page.url());
  const controls = looks.flatMap((look, index): Control[] => {
    const { isLink, isUnusable, downloads, ...rest } = details[index]!;
    // Text inside a control has its pointer too.
    const isPart =
      look.clickable && look.role === 'text' && looks.some(({ place }) => look.place.startsWith(`${place}.`));
    if (isUnusable || isPart) return [];
    const url = rest.url && URL.canParse(rest.url) ? new URL(rest.url) : undefined;
    const leaves = downloads || (url && (url.origin !== here.origin || (isLink && isFile(url))));
    return [{ ...rest, look, kind: isLink && url ? 'link' : kindOf(look)!, url: url?.href, leaves }];
  });
  const headings = shown.filter(({ role, chrome }) => role === 'heading' && !chrome);
  const inDialog = headings.filter(({ area }) => area?.endsWith('dialog'));
  return {
    path: pathOf(here),
    title: survey.title ?? '',
    headings: [...inDialog, ...headings].filter(({ row }) => !row).flatMap(({ name }) => name ?? []),
    controls,
    isBlank: !shown.some(({ name, text }) => name ?? text),
    isFile: !isHtml,
  };
}

function kindOf({ role, tag, type, clickable }: ElementLook): Control['kind'] | undefined {
  if (tag === 'select') return 'select';
  if (type === 'file' || tag === 'label') return undefined;
  if (/^(checkbox|radio|switch)$/.test(role)) return 'tick';
  if (/^(textbox|searchbox)$/.test(role) || (tag === 'input' && role !== 'button')) return 'field';
  return clickable || /^(button|link|tab|menuitem\w*|option|treeitem|combobox)$/.test(role) ? 'button' : undefined;
}

// Runs in the page.
function readDetails(places: string[]): { details: Details[]; isHtml: boolean } {
  const childOf = (parent: Element | undefined, step: string) =>
    [...((step.startsWith('s') ? parent?.shadowRoot : parent)?.childNodes ?? [])].filter(
      (node): node is Element => node.nodeType === Node.ELEMENT_NODE,
    )[Number(step.replace('s', ''))];
  const modals = [...document.querySelectorAll('dialog:modal, [aria-modal=true]')];
  const modal = modals.findLast((one) => one.checkVisibility({ visibilityProperty: true }));
  const forms = [...document.forms];
  const absolute = (url: string | null) => {
    try {
      return url ? new URL(url, document.baseURI).href : undefined;
    } catch {
      return undefined;
    }
  };

  const details = places.map((place): Details => {
    const element = place.split('.').slice(1).reduce<Element | undefined>(childOf, document.documentElement);
    if (!element) return { isUnusable: true };
    const { form, readOnly, checked, min, max, options, type } = element as HTMLInputElement & HTMLSelectElement;
    const href = element.localName === 'a' ? element.getAttribute('href') : null;
    const isLink = href !== null && !/^(#(?!!?\/)|javascript:|$)/.test(href);
    const sends = form && !/^(button|reset|checkbox|radio|select-)/.test(type);
    const { right, bottom } = element.getBoundingClientRect();
    const isBehind = modal && element.getRootNode() === document && !modal.contains(element);
    return {
      isLink,
      url: absolute(isLink ? href : sends ? (element.getAttribute('formaction') ?? form.getAttribute('action')) : null),
      downloads: element.hasAttribute('download'),
      isUnusable: readOnly || isBehind || !!element.closest('[inert]') || right + scrollX <= 0 || bottom + scrollY <= 0,
      form: form ? String(forms.indexOf(form)) : undefined,
      checked: checked ?? element.ariaChecked === 'true',
      options: options && [...options].flatMap((option) => (option.disabled ? [] : option.label || [])),
      min,
      max,
    };
  });
  return { details, isHtml: /html/.test(document.contentType) };
}
