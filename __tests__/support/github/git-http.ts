import { runGit } from '../git.js';
import { ENVIRONMENT } from '../repository.js';

/** Answers a clone or a fetch of a bare repository under `root`, through git's own CGI program. */
export function serveGit(root, request, url, body, response) {
  const { stdout } = runGit(['http-backend'], {
    cwd: root,
    input: body,
    env: {
      ...ENVIRONMENT,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
      CONTENT_TYPE: request.headers['content-type'] ?? '',
      REQUEST_METHOD: request.method,
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
    },
  });
  const end = stdout.indexOf('\r\n\r\n');
  const lines = stdout.subarray(0, end).toString().split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  response.writeHead(Number.parseInt(Status), headers).end(stdout.subarray(end + 4));
}
