import { diskSite } from '../../src/guard/disk.js';
import { judge } from '../../src/guard/judge.js';
import { folder } from '../support/repository.js';

export const command = (text, effect = 'deny', exact = false) => ({
  name: text,
  effect,
  subject: { kind: 'command', words: text.split(' ').map((word) => word.split('|')), exact },
});

export const paths = (kind, patterns, effect = 'deny') => ({
  name: `${kind} ${patterns.join(' ')}`,
  effect,
  subject: { kind, patterns },
});

export const mcp = (text, effect = 'deny') => {
  const [server, tool] = text.split(':');
  return { name: text, effect, subject: { kind: 'mcp', server, tool } };
};

export const rulebookOf = (rules, more = {}) => ({
  rules,
  protectedPaths: [],
  servers: [],
  ...more,
});

const FILES = `.env .env.example app/.env app/index.js secrets/db.txt secrets/deep/key.txt certs/site.pem
  infra/prod/main.tf infra/dev/main.tf docs/secrets/how.md notes.txt src/main.ts`;

/** A project with the files that the cases name, and a home folder of its own. */
export function sampleProject() {
  const project = folder(Object.fromEntries(FILES.split(/\s+/).map((file) => [file, 'x\n'])));
  project.link('links/env', '../.env');
  project.link('links/vault', '../secrets');
  project.link('links/deep', '../secrets/deep');
  project.link('links/live', '../infra/prod');
  project.link('links/planned.tf', '../infra/prod/planned.tf');
  project.link('links/loop', 'loop');
  const home = folder({ '.ssh/id_ed25519': 'x\n', '.zshrc': 'x\n' });
  return { ...project, site: { ...diskSite(project.root), home: home.root } };
}

export const verdictOf = (script, rules, site, dialect?) =>
  judge([{ kind: 'command', script, dialect }], rulebookOf(rules), site);
