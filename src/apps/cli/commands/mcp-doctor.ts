import { Failure } from '../../../lib/failure.js';
import { probeProject } from '../../mcp/doctor.js';
import { checkupText, serverRow } from '../../mcp/doctor-report.js';
import { DEFAULT_TIMEOUT_SECONDS } from '../../mcp/probe/model.js';
import { runChecks } from '../../../checks/examination/drafts.js';
import { toFindings, type UnlocatedFinding } from '../../../checks/examination/findings.js';
import type { Project } from '../../../plan/project/model.js';
import { TEXT_OR_JSON, type Command } from './command.js';
import { loadedProject } from './loaded-project.js';

export const mcpDoctor: Command = {
  operands: '[NAME...]',
  description:
    "Starts each declared MCP server, completes the handshake and lists its tools. It runs whatever the project's files say, so use it only on a checkout that you trust.",
  options: {
    timeout: {
      value: 'SECONDS',
      help: `How long each server has to answer (${DEFAULT_TIMEOUT_SECONDS} by default)`,
    },
    format: TEXT_OR_JSON,
  },
  examples: ['checkrein mcp doctor', 'checkrein mcp doctor github --timeout 5'],

  async run(invocation, terminal) {
    const timeoutSeconds = secondsFrom(invocation.value('timeout'));
    const project = loadedProject(terminal);
    const { servers, drafts } = await probeProject(project, {
      directory: terminal.directory,
      env: terminal.env,
      names: invocation.operands,
      timeoutSeconds,
      onProgress: (done, total) =>
        terminal.progress(done < total ? `Probing servers: ${done} of ${total} done` : ''),
    });

    const rows = servers.map(serverRow);
    const findings = toFindings(project, [...blindSpots(project), ...drafts]);
    if (invocation.value('format') === 'json') {
      terminal.printJson({ version: 1, servers: rows, findings });
    } else {
      terminal.print(checkupText(rows, findings));
    }
    return findings.some(({ severity }) => severity === 'error') ? 1 : 0;
  },
};

/** What a probe cannot show: a rule for no server at all, and servers in a file that does not load. */
function blindSpots(project: Project): UnlocatedFinding[] {
  if (project.mode !== 'audit') return runChecks(project, ['rule-unmatched']);
  const serverFiles = project.setups
    .flatMap(({ harness, files }) => harness.servers.tables(files))
    .map(({ file }) => file);
  return runChecks(project, ['config-unreadable']).filter(({ at }) =>
    serverFiles.includes(at.file),
  );
}

function secondsFrom(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (Number(text) > 0) return Number(text);
  throw new Failure('`--timeout` takes a number of seconds, such as 10.');
}
