// The tests that the later faults break. Each passes on its healthy app.
import { add, button, item, link, row, todo } from './apps.mjs';

const tab = (name) => ({ role: 'tab', name, exact: true });
const heading = (name) => ({ role: 'heading', name });
const COUNT = { test_id: 'ticket-count' };
const EDITOR = { css: 'li.editing input.edit' };
const twoTodos = (version) => [{ goto: `/${version}/` }, ...todo('Pay rent'), ...todo('Call Sam')];

export const searchTickets = {
  app: 'desk',
  steps: [
    { goto: '/' },
    { select: { label: 'Priority' }, option: 'High' },
    { expect: COUNT, text: 'Showing 2 of 4' },
    { fill: { placeholder: 'Search tickets' }, value: 'printer' },
    { expect: row('Printer jams') },
    { expect: COUNT, text: 'Showing 1 of 4' },
  ],
};

export const assignTicket = {
  app: 'desk',
  steps: [
    { goto: '/' },
    { click: button('Assign', { within: row('VPN drops') }) },
    { select: { label: 'Agent' }, option: 'Linus' },
    { click: button('Save') },
    { expect: { css: '.toast' }, text: 'Assigned to Linus' },
    { click: tab('Closed') },
    { expect: row('Badge expired') },
  ],
};

export const fileTicket = {
  app: 'desk',
  steps: [
    { goto: '/new' },
    { fill: { label: 'Subject' }, value: 'Screen flickers' },
    { select: { label: 'Team' }, option: 'Hardware' },
    { click: button('Next') },
    { fill: { label: 'What happened' }, value: 'It began on Monday' },
    { check: { label: 'Email me updates' } },
    { click: button('Review') },
    { expect: { css: '#given-subject' }, text: 'Screen flickers' },
    { click: button('Submit ticket') },
    { expect: heading('Ticket received') },
  ],
};

export const buyTea = {
  app: 'shop',
  steps: [
    { goto: '/' },
    ...add('Sencha'),
    ...add('Teapot'),
    { click: link('Cart') },
    { expect: 'Total 32.00' },
    { fill: { label: 'Card number' }, value: '5555 5555 5555 4444' },
    { press: 'Enter', in: { label: 'Card number' } },
    { expect: heading('Thank you') },
  ],
};

export const seeOrders = {
  app: 'shop',
  steps: [
    { goto: '/' },
    { click: link('Sign in') },
    { fill: { label: 'Email' }, value: 'ada@example.test' },
    { fill: { label: 'Password' }, value: 'tea-for-two' },
    { press: 'Enter', in: { label: 'Password' } },
    { expect: heading('Tea shop') },
    { click: link('Orders') },
    { expect: { css: 'th' }, text: ['Order', 'Paid'] },
  ],
};

export const keepTodos = (version) => ({
  app: 'todomvc',
  steps: [
    ...twoTodos(version),
    { expect: { css: '#todo-list label' }, text: ['Pay rent', 'Call Sam'] },
    { reload: true },
    { check: { role: 'checkbox', within: item('Call Sam') } },
    { expect: '1 item left' },
  ],
});

export const tidyTodos = (version) => ({
  app: 'todomvc',
  steps: [
    ...twoTodos(version),
    { check: { role: 'checkbox', within: item('Pay rent') } },
    { click: link('Completed') },
    { expect: { text: 'Call Sam' }, visible: false },
    { click: { role: 'button', name: 'Clear completed' } },
    { click: link('All') },
    { expect: { css: '#todo-list label' }, text: ['Call Sam'] },
  ],
});

export const cancelEdit = (version) => ({
  app: 'todomvc',
  steps: [
    ...twoTodos(version),
    { dblclick: { text: 'Pay rent' } },
    { fill: EDITOR, value: 'Pay tax' },
    { press: 'Escape', in: EDITOR },
    { hover: { text: 'Pay rent' } },
    { click: { css: '.destroy', within: item('Pay rent') } },
    { expect: { css: '#todo-list label' }, text: ['Call Sam'] },
  ],
});

export const finishAll = (version) => ({
  app: 'todomvc',
  steps: [...twoTodos(version), { check: { css: '#toggle-all' } }, { expect: '0 items left' }],
});

export const searchWiki = {
  app: 'tiddlywiki',
  steps: [
    { goto: '/#GettingStarted' },
    { click: tab('Recent') },
    { fill: { role: 'searchbox' }, value: 'oolong' },
    { expect: { css: '.tc-search-drop-down' }, contains: 'Title matches' },
  ],
};
