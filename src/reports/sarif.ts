import type { Location as SarifLocation, Log, ReportingDescriptor, Result } from 'sarif';
import type { Check } from '../checks/check.js';
import { CHECKS } from '../checks/registry.js';
import { fingerprint } from '../files/workspace/fingerprint.js';
import { isExcused } from '../model/findings.js';
import type { Finding, Location, Report } from '../model/report.js';
import { clipped } from '../lib/output/safe-text.js';
import { uriPath } from '../lib/output/uri.js';
import { verdictOf } from './verdict.js';

/** GitHub rejects a run with more. */
const MAX_RESULTS = 25_000;
const DESCRIPTION_LENGTH = 1024;
const LEVELS = { error: 'error', warning: 'warning', notice: 'note' } as const;

/** The report for code scanning. It is complete with no findings too, which closes old alerts. */
export function sarifOf(report: Report): Log {
  const nextFingerprint = fingerprinter();
  const succeeded = report.status !== 'failed';
  const failure = { level: LEVELS.error, message: { text: verdictOf(report) } };

  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: {
            name: 'checkrein',
            semanticVersion: report.release,
            rules: Object.entries(CHECKS).map(descriptor),
          },
        },
        columnKind: 'utf16CodeUnits',
        invocations: [
          {
            executionSuccessful: succeeded,
            toolExecutionNotifications: succeeded ? [] : [failure],
          },
        ],
        // GitHub ignores `suppressions`, and closes an alert only when its result is gone.
        results: report.findings
          .filter((finding) => !isExcused(finding))
          .slice(0, MAX_RESULTS)
          .map((finding) => result(finding, nextFingerprint(finding))),
      },
    ],
  };
}

function descriptor([id, { severity, summary, help }]: [string, Check]): ReportingDescriptor {
  const [firstParagraph = help] = help.split('\n\n');
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: clipped(firstParagraph, DESCRIPTION_LENGTH) },
    help: { text: help, markdown: help },
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: ['coding-agents'] },
  };
}

function result(finding: Finding, primaryLocationLineHash: string): Result {
  const { check, severity, message, repair, source } = finding;
  return {
    ruleId: check,
    level: LEVELS[severity],
    message: { text: withoutLinks(`${message} Repair: ${repair}`) },
    locations: [location(finding)],
    ...(source && {
      relatedLocations: [{ id: 1, ...location(source), message: { text: 'In the policy' } }],
    }),
    partialFingerprints: { primaryLocationLineHash },
  };
}

/** In a SARIF message, `[text](target)` is a link. */
function withoutLinks(text: string): string {
  return text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
}

function location({ file, line, column }: Location): SarifLocation {
  return {
    physicalLocation: {
      artifactLocation: { uri: uriPath(file) },
      region: { startLine: line, startColumn: column, endLine: line, endColumn: column + 1 },
    },
  };
}

/** Names an alert by what it is about and not by its line, so that it outlives an edit above it. */
function fingerprinter(): (finding: Finding) => string {
  const seen = new Map<string, number>();
  return ({ check, file, harness, rule, server, hook, field }) => {
    const hash = fingerprint(JSON.stringify([check, file, harness, rule, server, hook, field]));
    const occurrence = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, occurrence);
    return `${hash}:${occurrence}`;
  };
}
