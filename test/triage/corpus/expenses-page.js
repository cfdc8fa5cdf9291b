// The expense tool's page: a list to filter, sort and decide on, a form, and a report.
const $ = (id) => document.getElementById(id);
const form = $('claim-form');
const body = document.querySelector('tbody');
let me;
let claims = [];
let sorted = false;

async function call(name, data) {
  const response = await fetch('/api/' + name, data && { method: 'POST', body: JSON.stringify(data) });
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? 'Something went wrong');
}

function render() {
  const shown = claims.filter((claim) => !$('pending').checked || claim.state === 'pending');
  if (sorted) shown.sort((a, b) => a.amount - b.amount);
  body.innerHTML = '';
  for (const claim of shown) {
    const tr = body.insertRow();
    for (const text of [claim.what, claim.date, claim.amount.toFixed(2), claim.state]) tr.insertCell().append(text);
    const actions = tr.insertCell();
    if (claim.state !== 'pending' || !me.canApprove) continue;
    actions.innerHTML = '<button data-to="approved">Approve</button> <button data-to="rejected">Reject</button>';
    for (const button of actions.children) button.onclick = () => decide(claim.id, button.dataset.to);
  }
  const total = shown.reduce((sum, claim) => sum + claim.amount, 0);
  document.querySelector('p > b').textContent = total.toFixed(2);
}

async function refresh() {
  claims = await call('claims');
  render();
}

async function decide(id, state) {
  try {
    await call('decide', { id, state });
    await refresh();
    $('message').textContent = 'Claim ' + state;
  } catch (error) {
    $('message').textContent = error.message;
  }
}

async function route() {
  const isReport = location.hash === '#report';
  $('claims-view').hidden = isReport;
  $('report-view').hidden = !isReport;
  if (!isReport) return;
  const { sums } = await call('report');
  const lines = Object.entries(sums).map(([name, sum]) => `<li>${name}: ${sum.toFixed(2)}</li>`);
  $('report-lines').innerHTML = lines.join('');
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const values = Object.fromEntries(new FormData(form));
  try {
    await call('add', { ...values, amount: Number(values.amount) });
    form.hidden = true;
    await refresh();
  } catch (error) {
    $('problem').textContent = error.message;
  }
};
$('new').onclick = () => (form.hidden = false);
$('pending').onchange = render;
$('by-amount').onclick = () => {
  sorted = true;
  render();
};
window.onhashchange = route;
me = await call('me');
$('who').textContent = me.name;
await refresh();
await route();
