// An API for notes, which it keeps in notes.json in the working folder.
import fs from 'node:fs';
import http from 'node:http';
import { json } from 'node:stream/consumers';

const FILE = 'notes.json';
const notes = fs.existsSync(FILE) ? JSON.parse(fs.readFileSync(FILE, 'utf8')) : [];

async function answer(request) {
  const route = `${request.method} ${request.url}`;
  if (route === 'GET /health') return [200, { ok: true }];
  if (route === 'GET /notes') return [200, notes];
  if (route === 'POST /notes') {
    const { text } = (await json(request).catch(() => null)) ?? {};
    if (typeof text !== 'string' || text === '') return [422, { error: 'a note needs text' }];
    notes.push({ id: notes.length + 1, text });
    fs.writeFileSync(FILE, JSON.stringify(notes));
    return [201, notes.at(-1)];
  }
  const note = notes.find(({ id }) => route === `GET /notes/${id}`);
  return note ? [200, note] : [404, { error: 'not found' }];
}

http
  .createServer(async (request, response) => {
    const [status, body] = await answer(request);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  })
  .listen(process.env.PORT, '127.0.0.1');
