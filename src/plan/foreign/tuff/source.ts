import { posix } from 'node:path';
import { stringsOf, valueAt } from '../../../files/documents/value.js';
import { readDocument, valueIn } from '../../../files/workspace/document.js';
import type { Workspace } from '../../../files/workspace/workspace.js';
import { HARNESS_NAMES, type HarnessId } from '../../../model/harness-ids.js';
import type { Rule } from '../../../model/rule.js';
import { loadSources } from '../../../policy/load.js';
import { loadSetups } from '../../project/setups.js';
import { subfolderFinder } from '../../project/subfolders.js';
import type { ForeignSource } from '../model.js';
import { hookSupport } from './hook.js';
import { partOfRow } from './installs.js';
import { readTuffLock, textAt, TUFF_LOCK } from './lock.js';
import { staleCodexRules } from './written.js';

const CONFIG = 'tuff.config.json';
const TARGETS: HarnessId[] = ['claude', 'codex', 'cursor', 'opencode', 'open-agents'];

/** Tuff's lock says what is installed where. With no lock, every manifest counts for every target. */
export function readTuff(workspace: Workspace): ForeignSource | undefined {
  const hasLock = workspace.kind(TUFF_LOCK) !== undefined;
  const lock = hasLock ? readTuffLock(workspace) : undefined;
  const parts = lock ? lock.rows.map((row) => partOfRow(workspace, row)) : manifestParts(workspace);
  if (!hasLock && parts.length === 0) return undefined;

  const files = [...new Set(parts.flatMap((part) => part.files ?? []))];
  const installs = parts.flatMap((part) => part.installs ?? []);
  const inCodex = installs.flatMap(({ harness, rules }) => (harness === 'codex' ? rules : []));
  return {
    regenerate: "Tuff's install again",
    files: hasLock ? [TUFF_LOCK, ...files] : files,
    installs,
    acceptances: parts.flatMap((part) => part.acceptances ?? []),
    written: parts.flatMap((part) => part.written ?? []),
    drift: [
      ...parts.flatMap((part) => part.drift ?? []),
      ...staleCodexRules(workspace, lock?.rows ?? [], inCodex),
    ],
    toolServers: parts.flatMap((part) => part.toolServers ?? []),
    problems: [...(lock?.problems ?? []), ...parts.flatMap((part) => part.problems ?? [])],
    serversIn: (earlier) =>
      files.flatMap((file) => loadSources(earlier, [file], []).policy.servers),
  };
}

const MANIFEST = 'tuff.toml';

function manifestParts(workspace: Workspace): ReturnType<typeof partOfRow>[] {
  const manifests = ['', ...subfolderFinder(workspace.tree)([MANIFEST])].flatMap((folder) => {
    const file = posix.join(folder, MANIFEST);
    const read = readDocument(workspace, file, 'toml');
    const manifest = read.status === 'read' ? read.content.value : undefined;
    const isChecked =
      read.status === 'refused' ||
      ['policy', 'mcp-server'].includes(textAt(manifest, 'type') ?? '');
    return isChecked ? [{ file, id: textAt(manifest, 'id') ?? '' }] : [];
  });
  // A repository that only publishes manifests has no agent to check them against.
  const targets = manifests.length > 0 ? targetsOf(workspace) : [];
  if (targets.length === 0) return [];

  return manifests.map(({ file, id }) => {
    const { policy, problems } = loadSources(workspace, [file], []);
    const installs = targets.map((harness) => {
      const supportOf = hookSupport(workspace, harness, id);
      const rules = policy.rules.map((rule): Rule => ({
        ...rule,
        settled: { [harness]: supportOf(rule) },
      }));
      return { harness, rules, servers: policy.servers, lastWritten: [] };
    });
    return { files: [file], installs, problems };
  });
}

function targetsOf(workspace: Workspace): HarnessId[] {
  const config = valueIn(workspace, CONFIG, 'json');
  const listed = ['agents', 'harnesses', 'targets'].flatMap((key) =>
    stringsOf(valueAt(config, [key])),
  );
  const named = listed.length > 0 ? listed : stringsOf([valueAt(config, ['defaultAgent']) ?? null]);
  if (named.length > 0) return [...new Set(named.flatMap((name) => HARNESS_NAMES.get(name) ?? []))];

  const inUse = loadSetups(workspace, undefined).filter(({ active }) => active);
  return inUse.map(({ harness }) => harness.id).filter((id) => TARGETS.includes(id));
}
