// A corpus test as someone would have written it by hand.
const quote = JSON.stringify;

export function asSpec(steps) {
  return steps.map((step) => `  ${statement(step)}`).join('\n');
}

function statement(step) {
  const [verb] = Object.keys(step);
  const value = step[verb];
  if (verb === 'code') return value;
  if (verb === 'goto') return `await page.goto(${quote(value)});`;
  if (verb === 'reload') return 'await page.reload();';
  if (verb === 'expect_url') return `await expect(page).toHaveURL(${quote(value)});`;
  if (verb === 'expect_title') return `await expect(page).toHaveTitle(${quote(value)});`;
  if (verb === 'press') return `await ${locator(step.in)}.press(${quote(value)});`;
  if (verb === 'select') return `await ${locator(value)}.selectOption(${quote(step.option)});`;
  if (verb === 'fill')
    return `await ${locator(value)}.fill(${step.value_env ? `process.env.${step.value_env}` : quote(step.value)});`;
  if (verb !== 'expect') return `await ${locator(value)}.${verb}();`;
  const matchers = { text: 'toHaveText', contains: 'toContainText', value: 'toHaveValue', count: 'toHaveCount' };
  const key = Object.keys(matchers).find((name) => name in step);
  const states = {
    enabled: ['toBeDisabled()', 'toBeEnabled()'],
    checked: ['not.toBeChecked()', 'toBeChecked()'],
    visible: ['toBeHidden()', 'toBeVisible()'],
  };
  const state = Object.keys(states).find((name) => name in step);
  const assertion = key
    ? `${matchers[key]}(${quote(step[key])})`
    : state
      ? states[state][Number(step[state])]
      : 'toBeVisible()';
  return `await expect(${locator(value)}).${assertion};`;
}

function locator(target) {
  if (typeof target === 'string') return `page.getByText(${quote(target)})`;
  const { role, name, exact, css, within, has_text, nth, frame } = target;
  const by = {
    label: 'getByLabel',
    placeholder: 'getByPlaceholder',
    text: 'getByText',
    test_id: 'getByTestId',
    title: 'getByTitle',
    alt: 'getByAltText',
  };
  const key = Object.keys(by).find((one) => one in target);
  const found = role
    ? `getByRole(${quote(role)}, ${quote({ name, exact })})`
    : key
      ? `${by[key]}(${quote(target[key])}, ${quote({ exact })})`
      : `locator(${quote(css)})`;
  const scope = within ? locator(within) : frame ? `${locator(frame)}.contentFrame()` : 'page';
  return `${scope}.${found}${has_text ? `.filter({ hasText: ${quote(has_text)} })` : ''}${nth === undefined ? '' : `.nth(${nth})`}`;
}
