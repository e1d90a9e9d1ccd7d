import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { afterEach, expect } from '@jest/globals';
import { folder } from '../repository.js';
import { serveGit } from './git-http.js';
import { gitRoutes } from './git-routes.js';
import { matchOperation, violationsOf } from './operations.js';
import { Refusal } from './refusal.js';
import { threadRoutes } from './thread-routes.js';

export const TEAM_TOKEN = 'token-that-reads-members';
export const TOKEN = 'token-of-the-workflow';
/** As on GitHub Enterprise Server, so that a host or a path derived from another would show. */
const API_PATH = '/api/v3';

const running = [];
afterEach(() => {
  const finished = running.splice(0);
  for (const { server } of finished) server.close().closeAllConnections();
  expect(finished.flatMap(({ github }) => github.violations)).toEqual([]);
});

/**
 * A GitHub on loopback that holds the repository acme/app. A request that departs from GitHub's
 * OpenAPI description fails the test.
 */
export async function startGitHub() {
  const storage = folder();
  const readers = new Map();
  const faults = [];

  const github = {
    name: 'acme/app',
    user: { login: 'github-actions[bot]', type: 'Bot' },
    permissions: { contents: 'write', 'pull-requests': 'write', issues: 'write' },
    mayOpenPullRequests: true,
    pulls: [],
    issues: [],
    comments: [],
    reviews: [],
    /** By `org/team`: each member's login and state. */
    teams: {},
    requests: [],
    fetches: [],
    violations: [],

    /** Adds a bare repository and gives its folder. With `reader`, a fetch needs that token. */
    host(name, reader) {
      storage.git('init', '--quiet', '--bare', `${name}.git`);
      readers.set(name, reader);
      return storage.at(`${name}.git`);
    },

    /**
     * The next `times` requests for an operation get this answer. With `applied`, they take effect
     * first, and with `drop` the connection is cut. `before` runs as one arrives.
     */
    inject: (id, fault) => faults.push({ id, times: 1, ...fault }),
    heal: () => faults.splice(0),
  };

  github.directory = github.host(github.name);
  const git = gitRoutes(github.directory, github.pulls);
  github.tip = git.tip;
  github.routes = { ...git.routes, ...threadRoutes(github) };

  function answerGit(request, url, raw, response) {
    const name = /^\/(.+?)(?:\.git)?\/(?:info\/refs|git-upload-pack)$/.exec(url.pathname)?.[1];
    const credentials = Buffer.from(request.headers.authorization?.split(' ')[1] ?? '', 'base64');
    const token = credentials.toString().split(':')[1];
    github.fetches.push({ name, token });
    if (readers.get(name) && readers.get(name) !== token) response.writeHead(404).end();
    else serveGit(storage.root, request, url, raw, response);
  }

  function answerApi(request, url, raw, response) {
    const operation = matchOperation(request.method, url.pathname.slice(API_PATH.length));
    if (!operation) throw new Error(`No operation ${request.method} ${url.pathname}`);
    const { id, params } = operation;
    const query = Object.fromEntries(url.searchParams);
    const body = raw.length > 0 ? JSON.parse(raw.toString()) : undefined;
    const call = { id, params, query, body, write: request.method !== 'GET' };
    github.violations.push(...violationsOf(id, query, body));
    github.requests.push(call);

    const fault = faults.find((fault) => fault.id === id && fault.times-- > 0);
    fault?.before?.();
    if (fault?.applied) github.routes[id](call);
    if (fault?.drop) return request.socket.destroy();
    if (fault?.raw !== undefined) {
      response.writeHead(fault.status ?? 200, { 'content-type': fault.type, ...fault.headers });
      return response.end(fault.raw);
    }
    if (fault?.status) {
      return send(response, fault.status, { message: fault.message ?? 'Fault' }, fault.headers);
    }

    const readsTeams = request.headers.authorization === `token ${TEAM_TOKEN}`;
    if (id.startsWith('teams/') && !readsTeams) throw new Refusal(404, 'Not Found');
    if (request.headers.authorization !== `token ${TOKEN}` && !readsTeams)
      throw new Refusal(401, 'Bad credentials');
    if (!permits(github.permissions, call)) {
      throw new Refusal(403, 'Resource not accessible by integration');
    }
    const result = github.routes[id](call);
    if (call.write || !Array.isArray(result)) return send(response, statusOf(request), result);
    return sendPage(response, url, result);
  }

  const server = http.createServer((request, response) => {
    const url = new URL(request.url, github.serverUrl);
    const answer = url.pathname.startsWith(API_PATH) ? answerApi : answerGit;
    buffer(request)
      .then((raw) => answer(request, url, raw, response))
      .catch((error) => {
        if (!(error instanceof Refusal)) github.violations.push(error.stack);
        send(response, error.status ?? 400, { message: error.message, errors: error.errors });
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  running.push({ server, github });

  github.serverUrl = `http://127.0.0.1:${server.address().port}`;
  github.apiUrl = github.serverUrl + API_PATH;
  return github;
}

function permits(permissions, { id, write }) {
  if (id === 'repos/get' || /^(?:users|teams)\//.test(id)) return true;
  const onPullRequest = /^pulls\/|comment|labels/.test(id);
  const scope = onPullRequest ? 'pull-requests' : id.startsWith('issues/') ? 'issues' : 'contents';
  return permissions[scope] === 'write' || (permissions[scope] === 'read' && !write);
}

const statusOf = ({ method }) => ({ POST: 201, DELETE: 204 })[method] ?? 200;

function sendPage(response, url, items) {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const page = Number(url.searchParams.get('page') ?? 1);
  url.searchParams.set('page', page + 1);
  const headers = page * size < items.length ? { link: `<${url}>; rel="next"` } : {};
  send(response, 200, items.slice((page - 1) * size, page * size), headers);
}

function send(response, status, value, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(value));
}
