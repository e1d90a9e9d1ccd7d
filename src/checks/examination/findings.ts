import { formatOf } from '../../files/documents/formats.js';
import type { Place } from '../../files/documents/model.js';
import { maskerFor } from '../../files/secrets/mask.js';
import { readDocument } from '../../files/workspace/document.js';
import { textIn, textsIn, type Workspace } from '../../files/workspace/workspace.js';
import { remembered } from '../../lib/collections/remembered.js';
import type { CheckId } from '../../model/check-ids.js';
import type { Acceptance } from '../../model/policy.js';
import type { Finding, Location } from '../../model/report.js';
import type { Project } from '../../plan/project/model.js';
import type { Draft } from '../check.js';
import { CHECKS } from '../registry.js';

/** A minified file is one line, which would otherwise be repeated whole in each of its findings. */
const MAX_EXCERPT = 2000;

/** A draft with its check, and with what is decided about it before its line is looked up. */
export interface UnlocatedFinding extends Draft {
  check: CheckId;
  /** Neither an `[[accept]]` nor `only-new` covers it. */
  inexcusable?: true;
  /** It comes of a change that a required policy published, so nothing raises it. */
  published?: true;
  /** Its line is not shown. */
  unquoted?: true;
  /** The `[[accept]]` in force that covers it. */
  acceptance?: Acceptance;
  /** The base has the same finding. */
  inBase?: true;
}

export function reportedAs(check: CheckId, drafts: Draft[]): UnlocatedFinding[] {
  return drafts.map((draft) => ({ ...draft, check }));
}

/** Resolves key paths to lines, and masks whatever could quote a secret. */
export function toFindings(project: Project, drafts: UnlocatedFinding[]): Finding[] {
  if (drafts.length === 0) return [];
  const { workspace } = project;
  const files = drafts.map((draft) => placeOf(project, draft).file);
  // Names and repairs recur in thousands of findings.
  const mask = remembered(maskerFor(textsIn(workspace, files)));
  const maskedLines = remembered((file) => mask(textIn(workspace, file) ?? '').split('\n'));

  const excerptAt = (file: string, { line, column }: Location): string | undefined => {
    if (column >= MAX_EXCERPT) return undefined;
    return (
      maskedLines(file)
        [line - 1]?.slice(0, MAX_EXCERPT)
        .replace(/^\uFEFF|\r$/g, '') || undefined
    );
  };

  return drafts.map((draft) => {
    const { check, harness, rule, server, hook, field, moved, repairCommand } = draft;
    const place = placeOf(project, draft);
    const location = locate(workspace, place);
    return {
      check,
      severity: draft.severity ?? CHECKS[check].severity,
      project: projectFolder(workspace),
      harness,
      rule: rule && mask(rule),
      server: server && mask(server),
      hook: hook && mask(hook),
      field: field && mask(field),
      moved,
      ...location,
      message: mask(draft.message),
      repair: mask(draft.repair),
      repairCommand,
      source: draft.source && draft.source !== place ? locate(workspace, draft.source) : undefined,
      excerpt:
        !draft.unquoted && (place.path?.length || place.position)
          ? excerptAt(place.file, location)
          : undefined,
    };
  });
}

export function projectFolder({ prefix }: Workspace): string | undefined {
  return prefix.slice(0, -1) || undefined;
}

/** A file that is not there has no line to annotate, so the policy's line stands in. */
export function placeOf({ workspace }: Project, { at, source }: Draft): Place {
  return source && workspace.kind(at.file) === undefined ? source : at;
}

/** Lines belong to the file behind a link. */
export function locate(workspace: Workspace, { file, path, position }: Place): Location {
  const format = formatOf(file);
  const read = path && format && !position ? readDocument(workspace, file, format) : undefined;
  const found = path && read?.status === 'read' ? read.content.locate(path) : position;
  return {
    file: workspace.prefix + (workspace.realPath(file) ?? file),
    line: found?.line ?? 1,
    column: found?.column ?? 1,
  };
}
