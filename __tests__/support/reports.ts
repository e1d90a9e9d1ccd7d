/** A finding, a coverage cell and a report, with whatever a test does not care about filled in. */
export const finding = (fields = {}) => ({
  check: 'rule-missing',
  severity: 'error',
  harness: 'claude',
  rule: 'no-force-push',
  file: '.claude/settings.json',
  line: 6,
  column: 5,
  message: 'Claude Code lacks the rule `no-force-push`.',
  repair: 'Run `checkrein sync`.',
  repairCommand: 'checkrein sync',
  ...fields,
});

export const cell = (fields = {}) => ({
  rule: 'no-force-push',
  harness: 'claude',
  level: 'partial',
  mechanism: 'permissions.deny',
  caveat: 'It matches the command as typed.',
  evidence: 'documented',
  inPlace: true,
  ...fields,
});

export const report = (fields = {}) => ({
  version: 1,
  release: '1.0.0',
  status: fields.findings?.some(({ severity }) => severity === 'error') ? 'findings' : 'clean',
  mode: 'policy',
  repository: 'acme/app',
  commit: null,
  harnesses: ['claude'],
  shared: [],
  findings: [],
  coverage: [cell()],
  changes: [],
  ...fields,
});

export const acceptedGap = (fields = {}) =>
  finding({
    check: 'rule-unenforced',
    severity: 'notice',
    harness: 'zed',
    repairCommand: 'checkrein sync --accept-unenforced',
    accepted: true,
    acceptance: { reason: 'Branch protection covers it.', until: '2099-06-30' },
    ...fields,
  });
