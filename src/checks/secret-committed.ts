import { secretsInProject } from './secrets/in-project.js';
import type { Check } from './check.js';
import { aboutSecret, nameOfSecret, replacementFor } from './secrets/wording.js';

export const secretCommitted: Check = {
  severity: 'error',
  summary: 'A file that git tracks holds a literal credential.',
  help: [
    'Everyone who can read the repository can read the credential, and it stays in the history after the line is deleted. Every agent config file is searched, whether or not the policy lists its agent.',
    'Revoke the credential and issue a new one. Keep the new one in an environment variable, and refer to that variable in the file. If the value is no secret, add an `[[accept]]` that names the `file` or the `server`.',
  ].join('\n\n'),

  run: (project) =>
    secretsInProject(project)
      .filter(({ tracked }) => tracked)
      .map((secret) => ({
        ...aboutSecret(secret),
        message: `${nameOfSecret(secret)} is in plain text in a file that git tracks.`,
        repair: `Rotate the credential, because the history keeps it. Then ${replacementFor(secret)}.`,
      })),
};
