import { scrubbed } from '../../../checks/access/scrub.js';
import { differences } from '../../../checks/access/server-shifts.js';
import type { Finding } from '../../../model/report.js';
import { serverTable } from '../../../policy/edit.js';
import type { Project } from '../../../plan/project/model.js';
import { editedServers } from '../../adopt/edited-servers.js';
import { isSecret } from '../proposal/planned.js';

/** The edit to the policy that would keep a hand edit, which the fix discards. */
export interface KeepingEdit {
  server: string;
  /** The harness's file that was edited, and the policy's file that declares the server. */
  edited: string;
  source: string;
  /** The server's table as it would have to be. */
  toml: string;
  /** What every agent could then do, where that is no routine change. Each follows "may". */
  risks: string[];
}

export function editsThatKeep(project: Project, findings: Finding[]): KeepingEdit[] {
  const { workspace } = project;
  // What was edited in may be a credential, and a description is no place for one.
  const withSecrets = new Set(findings.filter(isSecret).map(({ file }) => file));

  const edits = editedServers(project).flatMap(({ declared, kept, file }): KeepingEdit[] => {
    const edited = workspace.prefix + (workspace.realPath(file) ?? file);
    if (withSecrets.has(edited)) return [];
    const risks = differences(declared.name, declared, kept)
      .filter(({ risk }) => risk !== 'low')
      .map(({ may }) => scrubbed(may));
    const source = workspace.prefix + declared.origin.file;
    return [{ server: declared.name, edited, source, toml: serverTable(kept), risks }];
  });
  // Harnesses that share a file give the same edit.
  return [...new Map(edits.map((edit) => [edit.edited + edit.toml, edit])).values()];
}
