// Targets that may find an element, the most robust first. The driver keeps the first that finds it and nothing else.
import { ROLES, type Target, type TargetMap } from '../format/target';
import { BRACKETED_COUNT, kindOf } from './kinds';
import { withoutIcons, type ElementLook } from './survey';
import { STATE_WORDS } from './vocabulary';
import { filterTexts } from './wanted';

export function proposeTargets(look: ElementLook, old: Target): Target[] {
  const { within, frame, column, has_text }: TargetMap = typeof old === 'string' ? {} : old;
  const byWords = typeof old === 'string' || (old.test_id ?? old.css) === undefined;
  const testId = look.testId && !look.testAttribute ? [{ test_id: look.testId }] : [];
  // What is read off an element cannot also be the way to find it, or a wrong value would look like a lost element.
  const isRead = kindOf(look) === 'content' && !byWords;
  const cell = column !== undefined && look.column ? [{ role: 'cell', column: look.column }] : [];
  const role = ROLES.includes(look.role) && (isRead || !look.name) ? [{ role: look.role, has_text }] : [];
  const isBareRoleEnough =
    /^(status|alert|timer|progressbar|(alert)?dialog)$/.test(look.role) || has_text !== undefined;
  const sturdy = [...cell, ...(isRead ? testId : [...byItsWords(look), ...testId]), ...(isBareRoleEnough ? role : [])];
  const markup = selectorsOf(look).map((css) => ({ css, has_text }));
  const lastResort = [...(isRead ? byItsWords(look) : []), ...role, { css: look.tag, has_text }];

  const kept = within === undefined ? [] : [within];
  const rows = rowsOf(look, within);
  // A button that is alone today is still its row's button, so the row stays in the target.
  const scopes = [...kept, ...(within === undefined ? [undefined, ...rows] : [...rows, undefined]), ...areasOf(look)];
  const inScopes = (finders: TargetMap[]) =>
    scopes.flatMap((scope) => finders.map((finder) => defined({ ...finder, within: scope, frame })));
  const name = withoutIcons(look.name ?? '');
  const bare = typeof old === 'string' && name ? [name] : [];
  const all = [...inScopes(sturdy), ...bare, ...inScopes(markup), ...inScopes(lastResort)];
  return [...new Map(all.map((target) => [JSON.stringify(target), target])).values()];
}

function byItsWords({ role, name, label, placeholder, text, title, tag }: ElementLook): TargetMap[] {
  const ways: [keyof TargetMap, string | undefined][] = [
    ['name', /^(button|link|tab)$/.test(role) ? name?.replace(BRACKETED_COUNT, '') : undefined],
    ['name', ROLES.includes(role) ? name : undefined],
    ['label', label],
    ['placeholder', placeholder],
    ['text', text],
    ['title', title],
    ['alt', tag === 'img' ? name : undefined],
  ];
  return ways.flatMap(([key, value]) => {
    const words = withoutIcons(value ?? '');
    // A badge's count changes by itself.
    if (!words || (role === 'link' && !/\p{L}/u.test(words) && /\D/.test(words))) return [];
    const finder = key === 'name' ? { role, name: words } : { [key]: words };
    return [finder, { ...finder, exact: true }];
  });
}

function rowsOf({ row = [], rowRole }: ElementLook, within?: Target): TargetMap[] {
  if (!rowRole || rowRole === 'card') return [];
  const texts = [...(typeof within === 'object' ? filterTexts(within) : []), ...row.slice(0, 2)];
  return texts.map((text) => ({ role: rowRole, has_text: text }));
}

function areasOf({ area, areaName, row, rowClass }: ElementLook): TargetMap[] {
  const cards = row && rowClass ? [{ css: `.${rowClass}`, has_text: row[0] }] : [];
  if (!area) return cards;
  const kind = area === 'form' ? { css: 'form' } : { role: area };
  return [
    ...cards,
    ...(areaName
      ? [
          { role: area, name: areaName },
          { ...kind, has_text: areaName },
        ]
      : []),
    kind,
  ];
}

function selectorsOf({
  tag,
  id,
  testId,
  testAttribute = 'data-testid',
  field,
  href,
  type,
  classes,
  around,
  icon,
}: ElementLook): string[] {
  const isPlain = (name: string) => /^[a-z][\w-]*$/i.test(name) && !/\d{3}/.test(name) && !STATE_WORDS.includes(name);
  const attribute = (name: string, value?: string) => (value ? [`${tag}[${name}=${JSON.stringify(value)}]`] : []);
  const names = (list = '') => list.split(' ').filter(isPlain).slice(0, 6);
  return [
    ...attribute(testAttribute, testId),
    ...(id && isPlain(id) ? [`#${id}`] : []),
    ...attribute('name', field),
    ...attribute('href', href === '#' ? undefined : href),
    ...names(classes).map((name) => `${tag}.${name}`),
    ...attribute('type', type),
    ...names(icon).map((name) => `${tag}:has(.${name}):visible`),
    ...names(around).flatMap((name) => [`#${name} ${tag}`, `.${name} ${tag}:visible`]),
  ];
}

function defined(target: TargetMap): TargetMap {
  return Object.fromEntries(Object.entries(target).filter(([, value]) => value !== undefined));
}
