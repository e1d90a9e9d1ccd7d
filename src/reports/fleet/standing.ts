import { z } from 'zod';
import { DRIFT_CHECK, UPDATE_BLOCKED, UPDATE_OVERDUE } from '../../model/findings.js';
import { blankStanding, type Standing, type State } from './model.js';

const optionalText = z.string().optional();

/** Only what the table needs, so that a later release's checks, harnesses and fields still read. */
const reportSchema = z.object({
  version: z.literal(1),
  status: z.enum(['clean', 'findings', 'failed']),
  mode: z.string(),
  repository: z.string().nullish(),
  commit: z.string().nullish(),
  error: optionalText,
  changes: z.array(z.unknown()).default([]),
  shared: z
    .array(z.object({ git: z.string(), path: z.string(), ref: z.string(), commit: z.string() }))
    .default([]),
  findings: z.array(
    z.object({
      check: z.string(),
      severity: z.string(),
      file: optionalText,
      message: optionalText,
      harness: optionalText,
      rule: optionalText,
      server: optionalText,
      hook: optionalText,
      field: optionalText,
      repairCommand: optionalText,
      accepted: z.boolean().optional(),
      acceptance: z.object({ reason: z.string(), until: optionalText }).optional(),
    }),
  ),
});

type StoredReport = z.infer<typeof reportSchema>;

/** What one JSON report says of its repository. One that cannot be read is a failed scan. */
export function standingOf(file: string, text: string | undefined): Standing {
  const failed = (error: string): Standing => blankStanding(file, 'failed', error);
  if (text === undefined) return failed('The report is not UTF-8 text.');
  if (text.trim() === '') return failed('The report is empty.');

  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch {
    return failed('The report is not valid JSON. It may have been cut short.');
  }

  const { data } = reportSchema.safeParse(json);
  if (data) return summarised(data.repository ?? file, data);
  return z.object({ version: z.number().gt(1) }).safeParse(json).success
    ? failed('The report is in a newer format. Upgrade checkrein to read it.')
    : failed('This is not a report of `checkrein check --format json`.');
}

function summarised(repository: string, report: StoredReport): Standing {
  const { status, findings, shared } = report;
  const errors = findings.filter(({ severity }) => severity === 'error');
  const warnings = findings.filter(({ severity }) => severity === 'warning');
  const error = report.error ?? errors[0]?.message ?? 'The scan could not run.';

  return {
    repository,
    state: stateOf(report),
    fails: status !== 'clean',
    commit: report.commit ?? null,
    errors: errors.length,
    warnings: warnings.length,
    checks: [...new Set([...errors, ...warnings].map(({ check }) => check))],
    shared,
    accepted: findings
      .filter(({ accepted }) => accepted)
      .map(({ check, harness, rule, server, hook, file = '', acceptance }) => ({
        check,
        harness,
        about: rule ?? server ?? hook ?? file,
        ...acceptance,
      })),
    ...(status === 'failed' && { error }),
  };
}

function stateOf({ status, mode, changes, findings }: StoredReport): State {
  if (status === 'failed') return 'failed';
  if (mode === 'audit') return 'no-policy';
  if (status === 'clean') return findings.some(isSharedNews) ? 'outdated' : 'clean';

  // `changes` is empty when `sync` would refuse, though the files may have drifted all the same.
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (changes.length > 0 || errors.some(({ check }) => DRIFT_CHECK.test(check))) return 'drifted';

  const fields = errors.map(({ field }) => field);
  if (fields.some((field) => field !== UPDATE_BLOCKED && field !== UPDATE_OVERDUE))
    return 'findings';
  if (fields.includes(UPDATE_BLOCKED)) return 'blocked';
  return fields.includes(UPDATE_OVERDUE) ? 'overdue' : 'findings';
}

/** The same check also tells of a newer release of checkrein, for which `sync` is the repair. */
function isSharedNews({ check, field, repairCommand }: StoredReport['findings'][number]): boolean {
  return (
    check === 'update-available' &&
    (field === UPDATE_BLOCKED || repairCommand === 'checkrein update')
  );
}
