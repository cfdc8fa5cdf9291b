// The tests that only the last faults break. Each passes on its healthy app.
import { add, button, item, link, row, todo } from './apps.mjs';

const TOTAL = { test_id: 'total' };
const expenses = (...steps) => ({ app: 'expenses', steps: [{ goto: '/' }, { expect: row('Team lunch') }, ...steps] });
const claim = (amount) => [
  { click: button('New claim') },
  { fill: { placeholder: 'What for?' }, value: 'Client dinner' },
  { fill: { label: 'Amount' }, value: amount },
  { select: { css: '#category' }, option: 'Meals' },
  { click: button('Add') },
];

export const addClaim = expenses(
  ...claim('36.75'),
  { expect: row('Client dinner') },
  { expect: TOTAL, text: '250.75' },
);

export const refuseClaim = expenses(...claim('-5'), { expect: 'Amount must be a positive number' });

export const approveClaim = expenses(
  { click: button('Approve', { within: row('Team lunch') }) },
  { expect: { css: '#message' }, text: 'Claim approved' },
  { expect: row('Team lunch'), contains: 'approved' },
);

export const sortClaims = expenses(
  { click: { css: '#by-amount' } },
  { expect: { css: '#claims td:first-child' }, text: ['Keyboard', 'Train to Leeds', 'Team lunch'] },
  { check: { label: 'Only pending' } },
  { expect: TOTAL, text: '204.50' },
);

export const readReport = expenses(
  { click: link('Report') },
  { expect: { role: 'heading', name: 'By category' } },
  { expect: item('Meals'), text: 'Meals: 120.00' },
);

export const buyTwoMugs = {
  app: 'shop',
  steps: [
    { goto: '/' },
    ...add('Mug'),
    ...add('Sencha'),
    ...add('Mug'),
    { click: link('Cart') },
    { expect: row('Mug'), contains: '25.00' },
    { fill: { css: 'input[name=card]' }, value: '4242424242424242' },
    { click: { css: 'main > form > button' } },
    { expect_title: 'Thank you · Tea shop' },
  ],
};

export const mistypePassword = {
  app: 'shop',
  steps: [
    { goto: '/sign-in' },
    { fill: { label: 'Email' }, value: 'ada@example.test' },
    { fill: { label: 'Password' }, value: 'coffee' },
    { click: button('Continue') },
    { expect: { role: 'status' }, text: 'Wrong email or password' },
  ],
};

export const renameTodo = (version) => ({
  app: 'todomvc',
  steps: [
    { goto: `/${version}/` },
    ...todo('Book dentist'),
    { expect: { css: '#new-todo' }, value: '' },
    { dblclick: { text: 'Book dentist' } },
    { fill: { css: '.editing .edit' }, value: 'Book barber' },
    { press: 'Enter', in: { css: '.editing .edit' } },
    { check: { css: '.toggle', within: item('Book barber') } },
    { click: { css: '#clear-completed' } },
    { expect: { css: '#todo-list li' }, count: 0 },
  ],
});
