import { once, rememberedFor } from '../../lib/collections/remembered.js';
import { valueIn } from '../../files/workspace/document.js';
import { expandGlob } from '../../files/workspace/glob.js';
import { localTest } from '../../files/workspace/ignored.js';
import { textIn, type Workspace } from '../../files/workspace/workspace.js';
import type {
  Audit,
  AuditContext,
  Flaw,
  Override,
  ProjectContext,
  Switch,
} from '../../harnesses/common/audit/model.js';
import { nativeHooks } from '../../harnesses/common/hooks/reading.js';
import { nativeRules } from '../../harnesses/common/rules/reading.js';
import { nativeServers, type NativeServer } from '../../harnesses/common/servers/tables.js';
import type { Setup } from '../../plan/compile/model.js';
import type { Project } from '../../plan/project/model.js';
import { subfolderFinder } from '../../plan/project/subfolders.js';
import type { Draft } from '../check.js';
import { attribution, type Attribution } from './attribution.js';
import { startingSwitches } from './hooks/environment.js';

/** A harness in use, ready to be audited. Several checks share each result. */
export interface Audited extends Setup {
  audit: Audit;
  context: AuditContext;
  servers: NativeServer[];
  policyRulesAt: Attribution['policyRulesAt'];
  switches: () => Switch[];
  overrides: () => Override[];
}

export const audited = rememberedFor(prepare);

function prepare(project: Project): Audited[] {
  const { setups, workspace } = project;
  const shared = projectContext(workspace);
  return setups
    .filter(({ active }) => active)
    .map((setup) => {
      const { harness, files } = setup;
      const { audit } = harness;
      const servers = nativeServers(setup);
      const { isCompiled, policyRulesAt } = attribution(project, setup);
      const context = {
        ...shared,
        files,
        servers: new Set(servers.map(({ name }) => name)),
        rules: nativeRules(setup),
        hooks: nativeHooks(files),
        isCompiled,
      };
      return {
        ...setup,
        audit,
        context,
        servers,
        policyRulesAt,
        switches: once(() => [
          ...(audit.switches?.(context) ?? []),
          ...startingSwitches(harness, context),
        ]),
        overrides: once(() => audit.overrides?.(context) ?? []),
      };
    });
}

export function projectContext(workspace: Workspace): ProjectContext {
  return {
    prefix: workspace.prefix,
    isLinked: (path) => workspace.realPath(path) !== path,
    names: (folder) => (workspace.kind(folder) === 'folder' ? workspace.names(folder) : []),
    isMissing: (path) => workspace.kind(path) === undefined && !localTest(workspace)(path, ''),
    subfolders: subfolderFinder(workspace.tree),
    matching: (glob) => expandGlob(workspace, glob),
    text: (file) => textIn(workspace, file),
    read: (file, format) => valueIn(workspace, file, format),
  };
}

export function draftOf(
  { harness }: Setup,
  { at, server, message, repair, harmless, since }: Flaw,
): Draft {
  return {
    at,
    harness: harness.id,
    ...(server !== undefined && { server }),
    ...(harmless && { severity: 'notice' }),
    message: `In ${harness.name}, ${message.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase())}`,
    repair,
    since,
  };
}

/** What each harness in use has to say against its files. */
export function auditDrafts(
  project: Project,
  flawsOf: (setup: Audited) => Flaw[] | undefined,
): Draft[] {
  return audited(project).flatMap((setup) =>
    (flawsOf(setup) ?? []).map((flaw) => draftOf(setup, flaw)),
  );
}
