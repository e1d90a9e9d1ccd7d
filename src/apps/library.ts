import { localBase } from '../checks/comparison/base.js';
import { compareWithBase } from '../checks/comparison/compare.js';
import type { CheckId } from '../model/check-ids.js';
import { hookMatrixOf, type HookCell } from '../harnesses/common/hooks/support.js';
import type { HarnessId } from '../model/harness-ids.js';
import { matrixOf, type MatrixCell } from '../harnesses/matrix.js';
import { HARNESSES } from '../harnesses/registry.js';
import { examine } from '../checks/examination/examine.js';
import { openProject } from '../plan/project/open.js';
import { provenanceOf, reportOn } from '../checks/examination/report.js';
import type { Report } from '../model/report.js';
import { diskWorkspace } from '../files/workspace/disk.js';
import { jsonWithoutTokens } from '../lib/tokens/shapes.js';
import { syncProject, type SyncOptions, type SyncResult } from './sync/sync.js';

export { Failure } from '../lib/failure.js';
export { listMcpServers } from './mcp/inventory/list.js';
export type {
  ListOptions as ListMcpServersOptions,
  McpServerEntry,
  UnreadableFile,
} from './mcp/inventory/model.js';
export type { AccessChange, Risk } from '../model/access.js';
export type { Change, Coverage, Finding, Severity } from '../model/report.js';
export type { CheckId, HarnessId, HookCell, MatrixCell, Report, SyncOptions, SyncResult };

export interface ProjectOptions {
  /** The project's folder. The default is the working directory. */
  cwd?: string;
}

export interface CheckOptions extends ProjectOptions {
  /** Warnings and accepted gaps fail too. */
  strict?: boolean;
  /** Checks to raise to errors. */
  failOn?: readonly CheckId[];
  /** A git ref to compare the policy and the findings with. */
  base?: string;
  /** The findings that the base has too do not fail. */
  onlyNew?: boolean;
}

export interface HarnessInfo {
  id: HarnessId;
  name: string;
  /** The project files that it reads. Some are globs. */
  files: string[];
  /** What it can enforce by itself. */
  readonly rules: MatrixCell[];
  /** What it does with each portable hook event. */
  readonly hooks: HookCell[];
}

/** What `checkrein check --format json` prints. It throws a `Failure` when there is no such folder. */
export function check({ cwd = '.', base: ref, ...options }: CheckOptions = {}): Report {
  const workspace = diskWorkspace(cwd);
  const base = ref === undefined ? undefined : localBase(cwd, workspace, ref);
  const project = openProject(workspace);
  const comparison = base && compareWithBase(project, base);
  const examination = examine(project, { ...options, comparison });
  return asPrinted(reportOn([examination], provenanceOf(cwd, process.env)));
}

/** What `checkrein sync` does. A refusal is a result; a missing policy or a failed write is a `Failure`. */
export function sync({ cwd = '.', ...options }: ProjectOptions & SyncOptions = {}): SyncResult {
  return asPrinted(syncProject(cwd, options).result);
}

/** A result holds no token that the command line would have masked. */
function asPrinted<Result>(result: Result): Result {
  const json = JSON.stringify(result);
  const masked = jsonWithoutTokens(json);
  return masked === json ? result : (JSON.parse(masked) as Result);
}

export const harnesses: readonly HarnessInfo[] = HARNESSES.map((harness) => ({
  id: harness.id,
  name: harness.name,
  files: harness.files.map(({ path }) => path),
  get rules() {
    return matrixOf(harness);
  },
  get hooks() {
    return hookMatrixOf(harness);
  },
}));
