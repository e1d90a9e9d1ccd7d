import type { HarnessId } from '../../model/harness-ids.js';
import type { Transport } from '../../model/policy.js';
import { renderFindings } from '../../reports/findings-text.js';
import type { Finding } from '../../model/report.js';
import { paint } from '../../lib/output/paint.js';
import { oneLine } from '../../lib/output/safe-text.js';
import { renderTable } from '../../lib/output/table.js';
import { maskText } from '../../files/secrets/mask.js';
import { counted } from '../../lib/text/plural.js';
import type { Probed } from './probe/drafts.js';
import { isUnhealthy, type Probe } from './probe/model.js';

/** One server, exactly as `mcp doctor --format json` prints it. */
export interface ServerRow extends Omit<Probe, 'tools'> {
  name: string;
  transport: Transport | null;
  harnesses: HarnessId[];
  /** How many it listed. */
  tools: number | null;
}

export function serverRow(server: Probed): ServerRow {
  const { name, connection, harnesses, status, tools, milliseconds, detail, missing, output } =
    server;
  return {
    name: maskText(name),
    transport: connection?.transport ?? null,
    harnesses,
    status,
    tools: tools?.length ?? null,
    milliseconds,
    detail,
    missing,
    output,
  };
}

const HEADER = ['Server', 'Transport', 'Agents', 'Status', 'Tools', 'Time'];

export function checkupText(rows: ServerRow[], findings: Finding[]): string {
  const found = renderFindings(findings, { colour: true });
  if (rows.length === 0)
    return found || 'This project declares no MCP server. `checkrein mcp add` adds one.';

  const unhealthy = rows.filter(isUnhealthy).length;
  const verdict =
    unhealthy > 0
      ? paint('red', `Unhealthy: ${unhealthy} of ${counted(rows.length, 'server')}.`)
      : paint('green', 'No server is unhealthy.');
  const sections = [renderTable(HEADER, rows.map(cellsOf)), ...rows.map(remarkOn), found, verdict];
  return sections.filter(Boolean).join('\n\n');
}

function cellsOf({ name, transport, harnesses, status, tools, milliseconds }: ServerRow): string[] {
  const time = milliseconds > 0 ? `${(milliseconds / 1000).toFixed(1)} s` : '-';
  return [name, transport ?? '-', harnesses.join(', '), status, String(tools ?? '-'), time];
}

/** What no finding says: a remark on a healthy server, and all that a failed one printed. */
function remarkOn(row: ServerRow): string {
  const { detail, output = [] } = row;
  const server = `The server \`${oneLine(row.name)}\``;
  if (!isUnhealthy(row)) return detail === undefined ? '' : `${server} ${detail}.`;
  if (output.length <= 1) return '';
  return [`${server} printed:`, ...output.map((line) => `  ${paint('dim', '|')} ${line}`)].join(
    '\n',
  );
}
