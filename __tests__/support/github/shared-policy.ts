import { repository } from '../repository.js';
import { denyCommand, scenario } from './scenario.js';

export const READER = 'token-that-reads-policies';
export const CENTRAL = denyCommand('terraform', 'destroy');

/**
 * acme/app includes, and has synced, the policy of acme/policies, which only `reader` can fetch.
 * `publish` pushes a new version of that policy.
 */
export async function withSharedPolicy({ reader = READER, harnesses = ['claude'] } = {}) {
  const world = await scenario();
  const directory = world.github.host('acme/policies', reader);
  const author = repository();
  const publish = (text) => {
    author.write('checkrein.toml', text);
    author.commit();
    author.git('push', '--quiet', directory, 'main');
  };
  publish(CENTRAL);

  const address = `${world.github.serverUrl}/acme/policies.git`;
  const include = `include = [{ git = "${address}", ref = "main", path = "checkrein.toml" }]\n`;
  world.dev.write('checkrein.toml', `harnesses = ${JSON.stringify(harnesses)}\n${include}`);

  // The server cannot answer while this process waits for a command, so the first fetch goes by disk.
  const env = {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: `url.file://${directory}.insteadOf`,
    GIT_CONFIG_VALUE_0: address,
  };
  const updated = world.dev.run('update', { env });
  if (updated.status !== 0) throw new Error(updated.output);
  world.dev.sync();
  world.push();
  return { ...world, publish, include };
}
