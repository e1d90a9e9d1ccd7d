import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, test } from '@jest/globals';
import { withOrigins } from '../../../src/checks/shared-policies/origins.js';
import { ENVIRONMENT } from '../../support/repository.js';

// Fetching blocks this thread, so the servers run in another. The first redirects to the second.
const SERVERS = `
const { parentPort } = require('node:worker_threads');
const seen = [];
const serve = (name, location) =>
  new Promise((resolve) => {
    const server = require('node:http').createServer(({ url, headers }, response) => {
      seen.push([name, headers.authorization]);
      response.writeHead(location ? 302 : 404, location ? { location: location + url } : {}).end();
    });
    server.listen(0, '127.0.0.1', () => resolve('http://127.0.0.1:' + server.address().port));
  });
serve('other').then(async (other) => parentPort.postMessage([await serve('host', other), other]));
parentPort.on('message', () => parentPort.postMessage(seen));
`;

test('the token goes to the host, and neither an address nor a redirect takes it further', async () => {
  const worker = new Worker(SERVERS, { eval: true });
  try {
    const [[serverUrl, other]] = await once(worker, 'message');
    withOrigins({ env: ENVIRONMENT, host: { serverUrl, token: 'dummy' } }, (origins) => {
      expect(() => origins.open(`${other}/acme/policies`)).toThrow('fetches only from');
      expect(() => origins.open(`${serverUrl}/acme/policies`)).toThrow('302');
    });

    worker.postMessage('report');
    const [seen] = await once(worker, 'message');
    expect(seen).toEqual([['host', `Basic ${btoa('x-access-token:dummy')}`]]);
  } finally {
    await worker.terminate();
  }
});
