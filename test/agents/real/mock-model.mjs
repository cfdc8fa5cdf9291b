// A test double for three model APIs. It makes the tool calls that it is given, one a turn, and then says a last word.
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';

/** `script.calls` is a list of `[tool, input]`; `script.fails` makes every answer an error. `heard` holds each request. */
export async function mockModel() {
  const model = { script: { calls: [], lastWord: '' }, heard: [] };
  const server = http.createServer(async (request, response) => {
    const body = await json(request).catch(() => ({}));
    const api = APIS.find(({ path }) => path.test(request.url));
    if (!api || model.script.fails) {
      response.writeHead(api ? 400 : 404, { 'content-type': 'application/json' });
      return response.end(
        JSON.stringify({ error: { type: 'invalid_request_error', code: 400, message: 'mock refusal' } }),
      );
    }
    model.heard.push(body);
    const text = JSON.stringify(body);
    const turn = text.match(api.result)?.length ?? 0;
    // A request without tools is a side question, such as for a title.
    const call = /"tools":\[\{/.test(text) ? model.script.calls[turn] : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of api.events(call, `call_${turn}`, model.script.lastWord)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return Object.assign(model, { url: `http://127.0.0.1:${server.address().port}` });
}

const usage = { input_tokens: 1000, output_tokens: 100, total_tokens: 1100 };

const APIS = [
  {
    path: /\/messages(\?|$)/,
    result: /"type":"tool_result"/g,
    events: (call, id, text) => [
      {
        type: 'message_start',
        message: {
          id: `msg_${id}`,
          type: 'message',
          role: 'assistant',
          model: 'claude-sonnet-4-5',
          content: [],
          usage,
        },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: call ? { type: 'tool_use', id, name: call[0], input: {} } : { type: 'text', text: '' },
      },
      {
        type: 'content_block_delta',
        index: 0,
        delta: call
          ? { type: 'input_json_delta', partial_json: JSON.stringify(call[1]) }
          : { type: 'text_delta', text },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ],
  },
  {
    path: /\/responses$/,
    result: /"type":"(function_call|custom_tool_call)_output"/g,
    events(call, id, text) {
      const [name, input] = call ?? [];
      const item = !call
        ? { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }
        : typeof input === 'string'
          ? { type: 'custom_tool_call', call_id: id, name, input }
          : { type: 'function_call', call_id: id, name, arguments: JSON.stringify(input) };
      return [
        { type: 'response.created', response: { id } },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id, usage } },
      ];
    },
  },
  {
    path: /:streamGenerateContent/,
    result: /"functionResponse":/g,
    events: (call, _, text) => [
      {
        candidates: [
          {
            finishReason: 'STOP',
            content: { role: 'model', parts: [call ? { functionCall: { name: call[0], args: call[1] } } : { text }] },
          },
        ],
      },
    ],
  },
];
