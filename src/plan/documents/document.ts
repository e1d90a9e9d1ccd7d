import type { Document, Problem } from '../../files/documents/model.js';
import { parseDocument } from '../../files/documents/parse.js';
import { rewriteDocument, Unspliceable } from '../../files/documents/rewrite.js';
import { canonical, type KeyPath, type Value } from '../../files/documents/value.js';
import { findSecrets } from '../../files/secrets/find.js';
import { readDocument } from '../../files/workspace/document.js';
import { encodeText } from '../../files/workspace/text.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { ConfigFile } from '../../harnesses/config-file.js';
import { once } from '../../lib/collections/remembered.js';
import type { Effects } from '../effects.js';
import { holdsNothing, type FileJob } from '../file-job.js';
import { emptyFileRecord, type FileRecord } from '../lock/model.js';
import type { FilePlan, PlanOptions } from '../model.js';
import { openDraft, startingValue, WrongType } from './draft.js';
import { planItems } from './items.js';
import { planKeys } from './keys.js';
import { rewriteRefolding } from './refold.js';
import { planServers, removeServers } from './servers.js';
import { completeRecord, pathKey, type DocumentWork } from './slot.js';

/** Plans a file that we share with its users: our entries are spliced in, and all else stays. */
export function planDocument(
  workspace: Workspace,
  job: FileJob & { real: string },
  spec: ConfigFile,
  effects: Effects,
  options: PlanOptions,
): FilePlan {
  const { file, record } = job;
  const read = readDocument(workspace, file, spec.format);
  if (read.status === 'refused') return { drift: [], record: () => record, obstacle: read.problem };

  const document = read.status === 'read' ? read.content : undefined;
  const work: DocumentWork = {
    file,
    spec,
    original: document?.value,
    draft: openDraft(spec, document, record),
    effects,
    options,
    drift: [],
    record: emptyFileRecord(),
    unrecorded: [],
    holdsSecret: secretTest(document),
    leaving: new Set(),
  };

  try {
    // Servers come first, because some harnesses keep a rule inside its server's entry.
    const retired = planServers(work, job);
    planItems(work, job.entries, record.entries);
    planKeys(work, job.entries, record.entries);
    removeServers(work, retired);

    const { value, ...containers } = work.draft.finish();
    const was = formerState(document, record);
    const next = once(() => ({
      ...completeRecord(work),
      ...containers,
      was,
      refolded: record.refolded,
    }));
    if (value === undefined) return { drift: work.drift, record: next };

    const rewritten = rewriteRefolding(document ?? blankOf(spec), value, record, next());
    next().refolded = rewritten.refolded;
    const text = unlessSpent(rewritten.text, spec, value, next());
    if (text === document?.text) return { drift: work.drift, record: next };

    const change = {
      file: job.real,
      before: document && encodeText(document.text),
      content: text === undefined ? undefined : encodeText(text),
      executable: read.status === 'read' && read.executable,
    };
    return { drift: work.drift, record: next, change };
  } catch (error) {
    return { drift: work.drift, record: () => record, obstacle: obstacleOf(error, file) };
  }
}

/** Searches only when first asked, which most plans never do. */
function secretTest(document: Document | undefined): (path: KeyPath) => boolean {
  const holders = once(() => {
    const paths = document ? findSecrets(document).map(({ path = [] }) => path) : [];
    return new Set(
      paths.flatMap((path) => path.map((_key, depth) => pathKey(path.slice(0, depth + 1)))),
    );
  });
  return (path) => holders().has(pathKey(path));
}

function formerState(document: Document | undefined, record: FileRecord): FileRecord['was'] {
  if (!document) return null;
  return document.text.trim() === '' ? document.text : record.was;
}

function blankOf(spec: ConfigFile): Document {
  const blank = parseDocument(spec.format, spec.header ?? '').document;
  if (!blank) throw new Error(`The header of ${spec.path} does not parse.`);
  return blank;
}

/** Undefined when the file is to go: we made it, and nothing is left in it. */
function unlessSpent(
  text: string,
  spec: ConfigFile,
  value: Value,
  record: FileRecord,
): string | undefined {
  const start = startingValue(spec);
  if (record.was === undefined || !holdsNothing(record) || canonical(value) !== canonical(start))
    return text;

  // A comment that someone added keeps the file alive.
  const bare = (spelt: string): string => spelt.replace(/\s/g, '');
  const isSpent = bare(text) === '' || bare(text) === bare(rewriteDocument(blankOf(spec), start));
  return isSpent ? (record.was ?? undefined) : text;
}

function obstacleOf(error: unknown, file: string): Problem {
  if (error instanceof WrongType) {
    const subject = error.path.length === 0 ? 'The file' : `\`${error.path.join('.')}\``;
    return {
      at: { file, path: error.path },
      message: `${subject} has to hold a ${error.needed}, and holds something else.`,
      repair: `Make it a ${error.needed}, or remove it.`,
    };
  }
  if (!(error instanceof Unspliceable)) throw error;
  return {
    at: { file },
    message:
      `checkrein cannot edit this file without disturbing the rest of it. ${error.message}`.trim(),
    repair:
      'Simplify the part of the file that holds the rules or servers, then run `checkrein sync`.',
  };
}
