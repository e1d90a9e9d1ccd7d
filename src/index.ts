import type { HarnessId } from './harnesses/ids.js';
import { matrixOf, type MatrixCell } from './harnesses/matrix.js';
import { HARNESSES } from './harnesses/registry.js';
import { examine } from './project/examine.js';
import { openProject } from './project/open.js';
import { originOf } from './project/origin.js';
import { reportOn } from './project/report.js';
import { syncProject, type SyncOptions, type SyncResult } from './project/sync.js';
import type { Report } from './reports/model.js';
import { diskWorkspace } from './workspace/disk.js';

export type { CheckId } from './checks/ids.js';
export { Failure } from './failure.js';
export { listMcpServers } from './mcp/inventory/list.js';
export type {
  ListOptions as ListMcpServersOptions,
  McpServerEntry,
  UnreadableFile,
} from './mcp/inventory/model.js';
export type { Change, Coverage, Finding, Severity } from './reports/model.js';
export type { HarnessId, MatrixCell, Report, SyncOptions, SyncResult };

export interface ProjectOptions {
  /** The project's folder. The default is the working directory. */
  cwd?: string;
}

export interface CheckOptions extends ProjectOptions {
  /** Warnings and accepted gaps fail too. */
  strict?: boolean;
}

export interface HarnessInfo {
  id: HarnessId;
  name: string;
  /** The project files that it reads. Some are globs. */
  files: string[];
  /** What it can enforce by itself. */
  readonly rules: MatrixCell[];
}

/** What `checkrein check --format json` prints. It throws a `Failure` when there is no such folder. */
export function check({ cwd = '.', ...options }: CheckOptions = {}): Report {
  return reportOn([examine(openProject(diskWorkspace(cwd)), options)], originOf(cwd, process.env));
}

/** What `checkrein sync` does. A refusal is a result; a missing policy or a failed write is a `Failure`. */
export function sync({ cwd = '.', ...options }: ProjectOptions & SyncOptions = {}): SyncResult {
  return syncProject(cwd, diskWorkspace(cwd), options).result;
}

export const harnesses: readonly HarnessInfo[] = HARNESSES.map((harness) => ({
  id: harness.id,
  name: harness.name,
  files: harness.files.map(({ path }) => path),
  get rules() {
    return matrixOf(harness);
  },
}));
