import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** Where the remote MCP server listens. Each session has a network of its own, so it is free. */
export const REMOTE_PORT = 8931;

/** The body of every request of the session, as it arrived. */
export const received = [];

/** Serves HTTP for the rest of the session, and returns the address. Bodies arrive parsed. */
export async function serve(handle, port = 0) {
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      received.push(body);
      return handle(JSON.parse(body || '{}'), response, request);
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Answers with server-sent events. One that has a `type` is named after it. */
export function sendEvents(response, events) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    if (event.type) response.write(`event: ${event.type}\n`);
    response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
  }
  response.end();
}

/** The text of a tool result, which a model API gives as a string or as a list of parts. */
export function textOf(content = '') {
  return [content]
    .flat()
    .map((part) => part.text ?? part)
    .join('\n');
}

/** A tool call in the form of the chat completions API. */
export function functionCall(id, name, input) {
  return { index: 0, id, type: 'function', function: { name, arguments: JSON.stringify(input) } };
}
