// The help desk's ticket list: search, filter, tabs, and a dialog that assigns a ticket.
const find = (selector) => document.querySelector(selector);
const load = async (name) => (await fetch(`/api/${name}`)).json();
const dialog = find('dialog');
const tabs = document.querySelectorAll('[role=tab]');
let tickets = [];
let chosen;

function draw() {
  const { state } = find('[aria-selected=true]').dataset;
  const query = find('#query').value.toLowerCase();
  const priority = find('#priority').value;
  const shown = tickets
    .filter((ticket) => ticket.state === state && (!priority || ticket.priority === priority))
    .filter((ticket) => ticket.subject.toLowerCase().includes(query));
  find('tbody').replaceChildren(...shown.map(rowOf));
  find('.summary').textContent = `Showing ${shown.length} of ${tickets.length}`;
}

function rowOf(ticket) {
  const row = document.createElement('tr');
  const button = document.createElement('button');
  button.textContent = 'Assign';
  button.addEventListener('click', () => ask(ticket));
  for (const cell of [ticket.subject, ticket.priority, ticket.owner ?? 'Nobody', button]) row.insertCell().append(cell);
  return row;
}

async function ask(ticket) {
  chosen = ticket;
  const agents = (await load('agents')).filter((agent) => agent.active);
  find('#agent').replaceChildren(...agents.map(({ name }) => new Option(name)));
  dialog.showModal();
}

async function save() {
  const owner = find('#agent').value;
  const { ok } = await fetch('/api/assignments', { method: 'POST', body: JSON.stringify({ id: chosen.id, owner }) });
  if (!ok) return toast('Could not save');
  chosen.owner = owner;
  dialog.close('saved');
  draw();
  toast(`Assigned to ${owner}`);
}

function toast(message) {
  const note = document.createElement('div');
  note.className = 'toast';
  note.textContent = message;
  find('#toasts').append(note);
  setTimeout(() => note.remove(), 8000);
}

for (const tab of tabs) {
  tab.addEventListener('click', () => {
    for (const other of tabs) other.setAttribute('aria-selected', other === tab);
    draw();
  });
}
find('#query').addEventListener('input', draw);
find('#priority').addEventListener('change', draw);
find('#cancel').addEventListener('click', () => dialog.close());
find('#save').addEventListener('click', save);
tickets = await load('tickets');
draw();
