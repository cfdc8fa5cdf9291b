// A small help desk: a ticket list drawn in the browser, and a three-page form drawn on the server. It keeps nothing.
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { serve } from '../../support/serve.mjs';
import { page, status } from './proxy.mjs';

const TICKETS = [
  { id: 101, subject: 'Printer jams', priority: 'High', state: 'open' },
  { id: 102, subject: 'VPN drops at noon', priority: 'Low', state: 'open' },
  { id: 103, subject: 'Laptop will not charge', priority: 'High', state: 'open' },
  { id: 104, subject: 'Badge expired', priority: 'Low', state: 'closed' },
];
const AGENTS = ['Grace', 'Linus', 'Edsger'].map((name) => ({ name, active: name !== 'Edsger' }));
const TOKEN = 'form-token';

const LIST = `
  <input type="search" id="query" placeholder="Search tickets">
  <label for="priority">Priority</label>
  <select id="priority"><option value="">Any</option><option>High</option><option>Low</option></select>
  <div role="tablist">
    <button role="tab" data-state="open" aria-selected="true">Open</button>
    <button role="tab" data-state="closed" aria-selected="false">Closed</button>
  </div>
  <div role="tabpanel">
    <table><thead><tr><th>Subject<th>Urgency<th>Owner<th></thead><tbody></tbody></table>
    <p class="summary" data-testid="ticket-count"></p>
  </div>
  <dialog aria-labelledby="ask">
    <h2 id="ask">Who takes this ticket?</h2>
    <label for="agent">Agent</label> <select id="agent"></select>
    <button id="cancel">Cancel</button> <button id="save">Save</button>
  </dialog>
  <div id="toasts"></div>
  <script type="module" src="/desk.js"></script>`;

export function serveDesk() {
  return serve({
    '/': screen('Tickets', LIST),
    '/desk.js': status(200, fs.readFileSync(new URL('desk-page.js', import.meta.url)), 'text/javascript'),
    '/api/tickets': status(200, JSON.stringify(TICKETS)),
    '/api/agents': status(200, JSON.stringify(AGENTS)),
    '/api/assignments': status(201, '{}'),
    '/new': screen(
      'New ticket',
      form(
        '/new/details',
        {},
        `<p><label for="subject">Subject</label> <input id="subject" name="subject" required>
        <p><label for="team">Team</label> <select id="team" name="team"><option>Software<option>Hardware</select>
        <p><button>Next</button>`,
      ),
    ),
    '/new/details': posted((values) =>
      screen(
        'Details',
        form(
          '/new/review',
          values,
          `<p><label for="story">What happened</label> <textarea id="story" name="story"></textarea>
          <p><label><input type="checkbox" name="updates"> Email me updates</label>
          <p><button>Review</button>`,
        ),
      ),
    ),
    '/new/review': posted((values) =>
      screen(
        'Check your ticket',
        `<dl><dt>Subject<dd id="given-subject">${escaped(values.subject)}<dt>Team<dd>${escaped(values.team)}</dl>
        ${form('/tickets', values, '<a href="/new">Start again</a> <button>Submit ticket</button>')}`,
      ),
    ),
    '/tickets': posted(() => page('', 303, { location: '/received' })),
    '/received': screen('Ticket received', '<p>Your reference is <b>T-105</b>.</p>'),
  });
}

function screen(title, content, code = 200) {
  return page(
    `<html lang="en"><title>${title} · Help desk</title><link rel="icon" href="data:,">
    <style>#toasts { position: fixed; right: 1em; bottom: 1em }</style>
    <nav><a href="/">All tickets</a> <a href="/new">New ticket</a></nav>
    <main><h1>${title}</h1>${content}</main>`,
    code,
  );
}

function form(action, carried, fields) {
  const hidden = Object.entries({ ...carried, token: TOKEN }).map(
    ([name, value]) => `<input type="hidden" name="${escaped(name)}" value="${escaped(value)}">`,
  );
  return `<form method="post" action="${action}">${hidden.join('')}${fields}</form>`;
}

function posted(answerFor) {
  return async (request, response) => {
    const { token, ...values } = Object.fromEntries(new URLSearchParams(await text(request)));
    const answer = token === TOKEN ? answerFor(values) : screen('Forbidden', '<p>The form has no token.</p>', 403);
    answer(request, response);
  };
}

function escaped(value = '') {
  return value.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
