import { pathToFileURL } from 'node:url';
import { manifest, rule } from '../../policy/support.js';
import { repository } from '../../support/repository.js';

export const DESTROY = rule('command = ["terraform", "destroy"]');
export const KEYS = rule('read = ["*.pem"]');
export const PATH = 'infra/tuff.toml';

export const tuffPolicy = (...rules) => manifest('policy', rules.join(''));

/** A repository that publishes policies under the moving tag `v1`. */
export function publisher(files = { [PATH]: tuffPolicy(DESTROY) }) {
  const origin = repository();
  const publish = (changed) => {
    for (const [file, content] of Object.entries(changed)) origin.write(file, content);
    const commit = origin.commit();
    origin.git('tag', '--force', '--annotate', '--message', 'Release', 'v1');
    return commit;
  };
  return { ...origin, url: pathToFileURL(origin.root).href, publish, first: publish(files) };
}

export function includeOf(origin, { ref = 'v1', path = PATH, more = '' } = {}) {
  return `include = [{ git = "${origin.url}", ref = "${ref}", path = "${path}"${more} }]\n`;
}

/** A project that includes the origin's policy, and has not fetched it. */
export function consumer(origin, options = {}) {
  return repository({ 'checkrein.toml': `harnesses = ["claude"]\n${includeOf(origin, options)}` });
}

export function update(project, ...flags) {
  const { status, stdout, output } = project.run('update', '--format', 'json', ...flags);
  if (!stdout.startsWith('{')) throw new Error(`update printed no result:\n${output}`);
  return { exit: status, ...JSON.parse(stdout) };
}

/** The same project, updated, synced and committed. */
export function follower(origin, options = {}) {
  const project = consumer(origin, options);
  if (update(project).exit !== 0) throw new Error('update failed');
  project.sync();
  project.commit();
  return project;
}

export const copiesIn = (project) => Object.keys(project.json('checkrein.lock').shared[0].files);
