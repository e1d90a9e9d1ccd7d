import { runChecks } from '../../checks/examination/drafts.js';
import { itemsOf, valueAt } from '../../files/documents/value.js';
import { readDocument } from '../../files/workspace/document.js';
import { withChanges } from '../../files/workspace/overlay.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { Failure } from '../../lib/failure.js';
import { POLICY_FILE, type Policy } from '../../model/policy.js';
import { isForHarness } from '../../model/rule.js';
import { nothingCompiled } from '../../plan/compile/compile.js';
import { planProject } from '../../plan/plan.js';
import type { Project } from '../../plan/project/model.js';
import { openProject } from '../../plan/project/open.js';
import { serverTable, withRules, withServers } from '../../policy/edit.js';
import { textEdit } from '../sync/text-edit.js';
import { coverTest } from './conflicts.js';
import { editedServers, type EditedServer } from './edited-servers.js';
import { initialised, keepWhatWorks, type Initialised } from './init.js';
import type { Found, FoundRule } from './model.js';
import { findRules } from './rules.js';
import { findServers } from './servers.js';
import { SECRET_CHECKS } from '../../model/findings.js';

/** Adds to the policy the rules and servers that were written by hand since. Nothing is written. */
export function planTakingIn(workspace: Workspace): Initialised {
  const project = openProject(workspace);
  if (project.mode !== 'policy') {
    throw new Failure(`There is no ${POLICY_FILE} to update. Run \`checkrein init\` to write one.`);
  }
  if (project.problems.length > 0) {
    throw new Failure(
      'The policy does not load, so nothing was written. `checkrein check` says why.',
    );
  }

  const { policy } = project;
  const byHand = withoutOurs(project);
  const { rules, left: rulesLeft } = findRules(byHand, []);
  const { servers, left: serversLeft } = findServers(byHand);
  const declared = new Set(project.compiled.servers.map(({ server }) => server.name));
  const edits = serverEdits(project);
  const all: Found = {
    harnesses: policy.harnesses,
    rules: rules.filter(newTo(policy)),
    servers: [...servers.filter(({ name }) => !declared.has(name)), ...edits.servers],
    left: [...rulesLeft, ...edits.left, ...serversLeft.filter(({ name }) => !declared.has(name))],
  };

  const write = (found: Found): FileChange[] =>
    textEdit(workspace, POLICY_FILE, (text) =>
      withServers(withRules(text, found.rules), found.servers),
    );
  const found = keepWhatWorks(workspace, all, write, rulesInSource(workspace));
  return initialised(workspace, 'update', found, write(found));
}

/** All that the lock records goes, so a rule that was dropped from the policy does not come back. */
function withoutOurs({ workspace, lock }: Project): Project {
  const { changes } = planProject(workspace, nothingCompiled(), lock, { force: true });
  return openProject(withChanges(workspace, changes));
}

/** The hand edits to declared servers. One is taken only when nobody has to choose or look first. */
function serverEdits(project: Project): Pick<Found, 'servers' | 'left'> {
  const edited = editedServers(project);
  const secrets = edited.length > 0 ? runChecks(project, SECRET_CHECKS) : [];
  const obstacleTo = (edits: [EditedServer, ...EditedServer[]]): string | undefined => {
    if (edits[0].declared.origin.file !== POLICY_FILE) return 'It is declared in an included file.';
    if (edits.some(({ file }) => secrets.some(({ at }) => at.file === file))) {
      return 'It was edited in a file that holds a credential. Move that to an environment variable first.';
    }
    const versions = new Set(edits.map(({ kept }) => serverTable(kept)));
    return versions.size > 1 ? 'It was edited in different ways in several files.' : undefined;
  };

  const found: Pick<Found, 'servers' | 'left'> = { servers: [], left: [] };
  for (const [name, edits] of groupBy(edited, ({ declared }) => declared.name)) {
    const [{ kept, file }] = edits;
    const reason = obstacleTo(edits);
    if (reason) found.left.push({ kind: 'server', name, file, reason });
    else found.servers.push({ ...kept, at: { file }, replaced: [] });
  }
  return found;
}

function newTo({ rules, harnesses }: Policy): (rule: FoundRule) => boolean {
  const tests = new Map(
    harnesses.map((id) => [id, coverTest(rules.filter((rule) => isForHarness(rule, id)))]),
  );
  return (rule) => !rule.heldBy.every((id) => tests.get(id)?.(rule));
}

function rulesInSource(workspace: Workspace): number {
  const read = readDocument(workspace, POLICY_FILE, 'toml');
  return read.status === 'read'
    ? itemsOf(valueAt(read.content.value, ['policy', 'rules'])).length
    : 0;
}
