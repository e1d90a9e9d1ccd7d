import { z } from 'zod';
import { DRIFT_CHECK } from '../../model/findings.js';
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
  if (status === 'clean') return 'clean';

  // `changes` is empty when `sync` would refuse, though the files may have drifted all the same.
  const hasDrift = findings.some(
    ({ check, severity }) => severity === 'error' && DRIFT_CHECK.test(check),
  );
  return hasDrift || changes.length > 0 ? 'drifted' : 'findings';
}
