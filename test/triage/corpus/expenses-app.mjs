// An internal tool for expense claims: one page over a JSON API. Each visitor has claims of their own.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { json } from 'node:stream/consumers';
import { serve } from '../../support/serve.mjs';
import { page, status } from './proxy.mjs';

const CLAIMS = [
  { id: 1, what: 'Train to Leeds', category: 'Travel', amount: 84.5, date: '2026-03-02', state: 'pending' },
  { id: 2, what: 'Team lunch', category: 'Meals', amount: 120, date: '2026-03-05', state: 'pending' },
  { id: 3, what: 'Keyboard', category: 'Equipment', amount: 9.5, date: '2026-03-09', state: 'approved' },
];

const PAGE = `<title>Expenses</title><link rel="icon" href="data:,">
<style>body { font-family: sans-serif } td, th { padding: 4px 12px } .error { color: red }</style>
<h2>Expenses</h2>
<div><a href="#claims">Claims</a> | <a href="#report">Report</a> | <span id="who"></span></div>
<div id="claims-view">
  <p><label><input type="checkbox" id="pending"> Only pending</label> <button id="new">New claim</button></p>
  <form id="claim-form" hidden>
    <input name="what" placeholder="What for?" required>
    <label>Amount <input name="amount" id="amount"></label>
    <select name="category" id="category"><option>Travel</option><option>Meals</option><option>Equipment</option></select>
    <input type="submit" value="Add">
    <span class="error" id="problem"></span>
  </form>
  <table id="claims">
    <thead><tr><th>What</th><th>Date</th><th id="by-amount">Amount</th><th>State</th><th></th></tr></thead>
    <tbody></tbody>
  </table>
  <p>Total: <b data-testid="total"></b></p>
  <div id="message"></div>
</div>
<div id="report-view" hidden><h3>By category</h3><ul id="report-lines"></ul></div>
<script type="module" src="/expenses.js"></script>`;

const API = {
  '/api/me': () => [200, { name: 'Maya', canApprove: true }],
  '/api/claims': (claims) => [200, claims],
  '/api/add': (claims, { what, category, amount }) => {
    if (!(typeof amount === 'number' && amount > 0)) return [400, { error: 'Amount must be a positive number' }];
    claims.push({ id: claims.length + 1, what, category, amount, date: '2026-03-12', state: 'pending' });
    return [201, claims.at(-1)];
  },
  '/api/decide': (claims, { id, state }) => {
    const claim = claims.find((one) => one.id === id);
    return claim ? [200, Object.assign(claim, { state })] : [404, { error: 'No such claim' }];
  },
  '/api/report': (claims) => {
    const sums = {};
    for (const { category, amount } of claims) sums[category] = (sums[category] ?? 0) + amount;
    return [200, { sums }];
  },
};

export function serveExpenses() {
  const visitors = new Map();
  const endpoint = (handle) => async (request, response) => {
    const id = /\bclaimant=([\w-]+)/.exec(request.headers.cookie ?? '')?.[1];
    if (!visitors.has(id)) visitors.set(id, structuredClone(CLAIMS));
    const [code, body] = handle(visitors.get(id), await json(request).catch(() => ({})));
    status(code, JSON.stringify(body))(request, response);
  };
  return serve({
    '/': (request, response) => {
      if (!request.headers.cookie?.includes('claimant=')) response.setHeader('set-cookie', `claimant=${randomUUID()}`);
      page(PAGE)(request, response);
    },
    '/expenses.js': status(200, fs.readFileSync(new URL('expenses-page.js', import.meta.url)), 'text/javascript'),
    ...Object.fromEntries(Object.entries(API).map(([path, handle]) => [path, endpoint(handle)])),
  });
}
