import { describe, expect, test } from '@jest/globals';
import { localBase } from '../../../src/checks/comparison/base.js';
import { compareWithBase } from '../../../src/checks/comparison/compare.js';
import { examine } from '../../../src/checks/examination/examine.js';
import { openProject } from '../../../src/plan/project/open.js';
import { addressOn } from '../../../src/checks/shared-policies/host.js';
import { withOrigins } from '../../../src/checks/shared-policies/origins.js';
import { parseRequirement } from '../../../src/checks/shared-policies/requirement.js';
import { diskWorkspace } from '../../../src/files/workspace/disk.js';
import { fingerprint } from '../../../src/files/workspace/fingerprint.js';
import { ENVIRONMENT } from '../../support/repository.js';
import {
  copiesIn,
  DESTROY,
  follower,
  includeOf,
  KEYS,
  PATH,
  publisher,
  tuffPolicy,
  update,
} from './support.js';

const SERVER = 'https://github.example';

/** The verdict with the origin's policy required, and with every finding already in the base. */
function verdict(project, origin, options = {}) {
  project.commit();
  const opened = openProject(diskWorkspace(project.root));
  const { base } = {
    base: localBase(project.root, diskWorkspace(project.root), 'HEAD'),
    ...options,
  };
  const { status, findings } = withOrigins({ env: ENVIRONMENT }, (origins) =>
    examine(opened, {
      origins,
      required: [parseRequirement(`${origin.url}//${PATH}@v1`, SERVER)],
      comparison: base && compareWithBase(opened, base),
      onlyNew: true,
      ...options,
    }),
  );
  const errors = findings.filter(({ severity }) => severity === 'error');
  return { status, findings, errors: errors.map(({ check, message }) => `${check}: ${message}`) };
}

function forgeCopy(project) {
  const [copy] = copiesIn(project);
  const hash = fingerprint(project.read(copy));
  project.write(copy, tuffPolicy(KEYS));
  project.replace('checkrein.lock', hash, fingerprint(tuffPolicy(KEYS)));
  project.sync();
}

function accept(project, check) {
  const exception = `[[accept]]\ncheck = "${check}"\nharness = "claude"\nreason = "r"\n`;
  project.write('checkrein.toml', project.read('checkrein.toml') + exception);
}

test('an earlier commit of the ref passes, and a scan reports the update', () => {
  const origin = publisher();
  const project = follower(origin);
  expect(verdict(project, origin, { lookForUpdates: true }).findings).toEqual([]);

  origin.publish({ [PATH]: tuffPolicy(DESTROY, KEYS) });
  expect(verdict(project, origin).findings).toEqual([]);
  expect(verdict(project, origin, { lookForUpdates: true })).toMatchObject({
    status: 'clean',
    findings: [{ check: 'update-available' }],
  });
});

describe('a project cannot drop a required policy and pass', () => {
  const origin = publisher({ [PATH]: tuffPolicy(DESTROY, KEYS) });
  origin.git('switch', '--quiet', '--create', 'draft');
  origin.write(PATH, tuffPolicy(KEYS));
  origin.commit();

  const followDraft = (project) => {
    project.replace('checkrein.toml', '"v1"', '"draft"');
    update(project);
    project.sync();
  };

  test.each([
    [
      'by removing the include',
      (project) => project.write('checkrein.toml', 'harnesses = ["claude"]'),
      /^policy-required: .* does not include it/,
    ],
    [
      'by deleting the policy',
      (project) => ['checkrein.toml', 'checkrein.lock'].forEach(project.remove),
      /^policy-required: .* has no policy/,
    ],
    [
      'by editing the copy',
      (project) => project.write(copiesIn(project)[0], tuffPolicy(KEYS)),
      /^policy-required: .* differs from commit/,
    ],
    ['by editing the copy and its hash', forgeCopy, /^policy-required: .* differs from commit/],
    ['by following another ref', followDraft, /^policy-required: .* follows `draft`, not `v1`/],
    [
      "by pinning another ref's commit",
      (project) => {
        followDraft(project);
        for (const file of ['checkrein.toml', 'checkrein.lock']) {
          project.replace(file, '"draft"', '"v1"');
        }
      },
      /^policy-required: .* not in the history of `v1`/,
    ],
    [
      'by accepting a missing rule',
      (project) => {
        project.replace('.claude/settings.json', 'terraform destroy', 'other');
        accept(project, 'rule-missing');
      },
      /^rule-missing: /,
    ],
    [
      'by accepting a file that the agent ignores',
      (project) => {
        project.write('.claude/settings.json', '{');
        accept(project, 'config-unreadable');
      },
      /^config-unreadable: /,
    ],
  ])('%s', (_, change, error) => {
    const project = follower(origin);
    change(project);
    expect(verdict(project, origin)).toMatchObject({
      status: 'findings',
      errors: [expect.stringMatching(error)],
    });
  });
});

describe('a required policy must reach the agents', () => {
  const origin = publisher({ [PATH]: tuffPolicy(DESTROY, KEYS) });
  const withHead = (project, head) => {
    project.write('checkrein.toml', `${head}\n${includeOf(origin)}`);
    project.sync('--accept-unenforced');
  };

  test('with no harness that enforces it, it is as good as dropped', () => {
    const project = follower(origin);
    withHead(project, 'harnesses = ["open-agents"]');
    expect(verdict(project, origin).errors).toEqual([
      expect.stringMatching(/^policy-required: .* no listed agent enforces/),
    ]);
  });

  test('a change that drops a harness fails, and one that adds it passes', () => {
    const [more, less] = ['harnesses = ["claude", "gemini"]', 'harnesses = ["claude"]'];
    const project = follower(origin);
    const changedTo = (head) => {
      const base = localBase(project.root, diskWorkspace(project.root), project.commit());
      withHead(project, head);
      return verdict(project, origin, { base }).errors;
    };
    withHead(project, less);
    expect(changedTo(more)).toEqual([]);
    expect(changedTo(less)).toEqual([
      expect.stringMatching(/^policy-required: .* away from Gemini CLI/),
    ]);
  });

  test('the files of an agent that is not listed are a warning', () => {
    const project = follower(origin);
    project.write('.gemini/settings.json', {});
    expect(verdict(project, origin, { base: undefined })).toMatchObject({
      status: 'clean',
      findings: [{ check: 'harness-unlisted', severity: 'warning' }],
    });
  });
});

test('a change may not go back to an earlier version, unless the publisher has', () => {
  const origin = publisher();
  const project = follower(origin);
  const first = localBase(project.root, diskWorkspace(project.root), 'HEAD');
  origin.publish({ [PATH]: tuffPolicy(DESTROY, KEYS) });
  update(project);
  project.sync();
  expect(verdict(project, origin, { base: first }).errors).toEqual([]);

  const base = localBase(project.root, diskWorkspace(project.root), 'HEAD');
  project.git('revert', '--no-edit', 'HEAD');
  expect(verdict(project, origin, { base }).errors).toEqual([
    expect.stringMatching(/^policy-required: .* goes back/),
  ]);
  origin.git('tag', '--force', 'v1', origin.first);
  expect(verdict(project, origin, { base }).errors).toEqual([]);
});

test('a change to the copy fails when the origin cannot vouch for it', () => {
  const origin = publisher({ [PATH]: tuffPolicy(DESTROY, KEYS) });
  const project = follower(origin);
  const base = localBase(project.root, diskWorkspace(project.root), 'HEAD');
  origin.remove('.git');
  forgeCopy(project);
  expect(verdict(project, origin, { base }).errors).toEqual([
    expect.stringMatching(/^policy-required: .* could not be compared/),
  ]);
});

test("the project's own missing rule can still be excused", () => {
  const origin = publisher();
  const project = follower(origin);
  project.write('checkrein.toml', project.read('checkrein.toml') + KEYS);
  expect(verdict(project, origin)).toMatchObject({
    status: 'clean',
    findings: [{ check: 'rule-missing', inBase: true }],
  });
});

test('an origin that cannot be read is reported once', () => {
  const origin = publisher();
  const project = follower(origin);
  origin.remove('.git');
  expect(verdict(project, origin, { lookForUpdates: true }).findings).toMatchObject([
    { check: 'lookup-failed', severity: 'warning' },
  ]);
});

test.each([
  ['acme/policies', { git: `${SERVER}/acme/policies` }],
  [
    'acme/policies/a/b.toml@release/1',
    { git: `${SERVER}/acme/policies`, path: 'a/b.toml', ref: 'release/1' },
  ],
  [`${SERVER}/acme/p.git//a.toml@v1`, { git: `${SERVER}/acme/p.git`, path: 'a.toml', ref: 'v1' }],
  ['git@github.example:acme/p.git@v1', { git: 'git@github.example:acme/p.git', ref: 'v1' }],
  ['ssh://git@github.example/acme/p', { git: 'ssh://git@github.example/acme/p' }],
])('the requirement %s', (line, parsed) => {
  expect(parseRequirement(line, SERVER)).toEqual(parsed);
});

test.each(['acme', 'acme/policies@--all', 'ext::helper'])('%s is no requirement', (line) => {
  expect(() => parseRequirement(line, SERVER)).toThrow('OWNER/REPO/PATH@REF');
});

test.each([
  ['https://GitHub.example/Acme/p', true],
  ['git@github.example:Acme/p.git', true],
  ['ssh://git@github.example:22/Acme/p.git/', true],
  ['https://github.example.other.example/Acme/p', false],
  ['https://github.example@other.example/Acme/p', false],
  ['https://github.example:8443/Acme/p', false],
  ['https://github.example/Acme/..', false],
  ['https://github.example/Acme/p/../../login', false],
  ['file:///github.example/Acme/p', false],
])("whether %s is on the workflow's host", (git, isOnHost) => {
  expect(addressOn({ serverUrl: SERVER }, git)).toBe(isOnHost ? `${SERVER}/Acme/p.git` : undefined);
});
