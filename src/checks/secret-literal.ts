import { secretsInProject } from './secrets/in-project.js';
import type { Check } from './check.js';
import { aboutSecret, nameOfSecret, replacementFor } from './secrets/wording.js';

export const secretLiteral: Check = {
  severity: 'error',
  summary: 'A file that git does not track holds a literal credential.',
  help: [
    'The credential is not in the repository, but any agent that reads the file sees it, and one `git add` would publish it.',
    'Keep the value in an environment variable, and refer to that variable in the file. There is no need to rotate it unless the file has been shared.',
  ].join('\n\n'),

  run: (project) =>
    secretsInProject(project)
      .filter(({ tracked }) => !tracked)
      .map((secret) => ({
        ...aboutSecret(secret),
        message: `${nameOfSecret(secret)} is in plain text in a file that git does not track.`,
        repair: `Before it is committed, ${replacementFor(secret)}.`,
      })),
};
