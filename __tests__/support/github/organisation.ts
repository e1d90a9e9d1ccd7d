import { gitOutput } from '../git.js';
import { ENVIRONMENT, folder, repository } from '../repository.js';
import { scenario } from './scenario.js';

export const REQUIRE = 'acme/policies/checkrein.toml@main';

/** The policy repository of an organisation. `join` adds a repository with no policy yet. */
export function organisation(firstPolicy) {
  const author = repository();
  const mirrors = [];
  const mirror = (directory) => author.git('push', '--quiet', '--tags', directory, 'main');

  const self = {
    author,

    /** Publishes a new version, as if that had been done some days ago. */
    publish(text, { daysAgo = 0, file = 'checkrein.toml', tag } = {}) {
      author.write(file, text);
      author.git('add', '--all');
      const date = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
      const env = { ...ENVIRONMENT, GIT_COMMITTER_DATE: date };
      gitOutput(['commit', '--quiet', '--message', 'Change'], { cwd: author.root, env });
      if (tag) author.git('tag', tag);
      mirrors.forEach(mirror);
      return author.git('rev-parse', 'HEAD');
    },

    /** A loopback GitHub holds one repository's pull requests, so each has its own. */
    async join(name, files) {
      const world = await scenario({ 'README.md': name, ...files });
      world.github.name = name;
      mirrors.push(world.github.host('acme/policies'));
      mirror(mirrors.at(-1));
      world.push();

      const reports = folder();
      const env = { GITHUB_REPOSITORY: name };
      const reported = async (start, inputs) => {
        const file = { 'report-file': reports.at('report.json') };
        const run = await start({ require: REQUIRE, ...file, ...inputs });
        return { ...run, report: reports.json('report.json') };
      };
      const member = {
        ...world,
        scan: (inputs) => reported((all) => world.on('schedule', all, { env }), inputs),
        review: (branch, inputs) =>
          reported((all) => world.onPullRequest(branch, all, { env }), inputs),
        open: () => world.github.pulls.filter(({ state }) => state === 'open'),

        /** Has the scan open its pull request, and merges that. */
        async follow(inputs) {
          await member.scan({ fix: true, update: true, ...inputs });
          const [pull] = member.open();
          world.merge(pull);
          return pull;
        },

        /** A hand edit to the policy, synced and pushed. */
        edit(change, ...flags) {
          world.dev.write('checkrein.toml', change(world.dev.read('checkrein.toml')));
          world.dev.sync(...flags);
          world.push();
        },
      };
      return member;
    },
  };
  self.publish(firstPolicy, { daysAgo: 100 });
  return self;
}
