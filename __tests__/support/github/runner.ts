import { startAction } from '../programs.js';
import { ENVIRONMENT, folder } from '../repository.js';

/** Runs the Action in `checkout` as the runner would, and reads back all that it said. */
export async function runAction(checkout, { inputs = {}, payload = {}, env = {}, dist } = {}) {
  const files = folder({ 'event.json': payload, output: '', summary: '' });
  const given = Object.entries(inputs).map(([name, value]) => [
    `INPUT_${name.toUpperCase()}`,
    Array.isArray(value) ? value.join('\n') : String(value),
  ]);
  const { status, log } = await startAction({
    dist,
    cwd: checkout.root,
    env: {
      ...ENVIRONMENT,
      GITHUB_ACTIONS: 'true',
      GITHUB_EVENT_NAME: 'push',
      GITHUB_REF: 'refs/heads/main',
      GITHUB_REPOSITORY: 'acme/app',
      GITHUB_API_URL: process.env.GITHUB_API_URL,
      GITHUB_SERVER_URL: process.env.GITHUB_API_URL,
      GITHUB_WORKSPACE: checkout.root,
      GITHUB_EVENT_PATH: files.at('event.json'),
      GITHUB_OUTPUT: files.at('output'),
      GITHUB_STEP_SUMMARY: files.at('summary'),
      ...Object.fromEntries(given),
      ...env,
    },
  });

  const outputs = files.read('output').matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm);
  const commands = commandsIn(log);
  return {
    status,
    log,
    commands,
    annotations: commands.filter(({ name }) => ['error', 'warning', 'notice'].includes(name)),
    summary: files.read('summary'),
    outputs: Object.fromEntries([...outputs].map(([, name, , value]) => [name, value])),
  };
}

/** The workflow commands that the runner would obey. */
function commandsIn(log) {
  return [...log.matchAll(/^\s*::([\w-]+) ?(.*?)::(.*)$/gm)].map(([, name, list, message]) => {
    const properties = list
      .split(',')
      .filter(Boolean)
      .map((pair) => pair.split('='));
    const decoded = properties.map(([key, value]) => [key, decodeURIComponent(value)]);
    return { ...Object.fromEntries(decoded), name, message: decodeURIComponent(message) };
  });
}
