import type { Subject } from '../../model/subject.js';
import type { Predict } from '../common/prediction/model.js';
import { switchesAt } from '../common/prediction/server-switches.js';
import type { CompileContext, CompiledRule, RuleDialect } from '../common/rules/dialect.js';
import { NO_MODIFIERS } from '../common/rules/modifiers.js';
import { mcpSubject } from '../common/rules/native-subject.js';
import { nativeRule, rulesInList, type NativeRule } from '../common/rules/reading.js';
import { mcpShape } from '../common/rules/shapes.js';
import { declaredOnly, enforcedBy, serverNames, serversNamed } from '../common/rules/support.js';
import { excludedTools } from '../common/rules/tool-lists.js';
import { serverEntries } from '../common/servers/tables.js';
import { unsupported, type Unsupported } from '../common/unsupported.js';
import { effectiveValue, type HarnessFiles } from '../config-file.js';
import { SETTINGS } from './files.js';
import { servers } from './servers.js';

const DISABLED = 'disabledMcpServers';
const TOOLS_ONLY = unsupported('Copilot CLI has no command or path rules in project files.');
const MCP_ONLY = unsupported(
  "Copilot CLI's project files are not known to block a host or a built-in tool.",
);

/** Its project files can withhold a server or a tool, and nothing else. */
export const rules: RuleDialect = {
  parse,
  spell: (context) => ({
    command: () => TOOLS_ONLY,
    read: () => TOOLS_ONLY,
    edit: () => TOOLS_ONLY,
    fetch: () => MCP_ONLY,
    tool: () => MCP_ONLY,
    mcp: (subject, { effect }) =>
      effect === 'ask'
        ? unsupported("Copilot CLI's project files cannot make it ask first.")
        : denyTool(subject, context),
  }),
  modifiers: NO_MODIFIERS,
  predict,
};

/** Each of its two forms has one spelling only, so neither needs meanings. */
function parse(files: HarnessFiles): NativeRule[] {
  const disabled = rulesInList(files, { file: SETTINGS, path: [DISABLED] }, 'deny');
  const wholeServers = disabled.map(({ effect, spelling: server, at }) =>
    nativeRule({ effect, spelling: `${DISABLED}: ${server}`, at }, () => ({
      subject: server.includes('*') ? undefined : mcpSubject(server, '*'),
    })),
  );
  return wholeServers.concat(
    serverEntries(servers, files).flatMap((entry) => excludedTools(files, entry, 'excludeTools')),
  );
}

function denyTool(
  { server, tool }: Subject<'mcp'>,
  context: CompileContext,
): CompiledRule | Unsupported {
  const shape = mcpShape(tool);
  if (shape === 'mcp pattern') {
    return unsupported('Copilot CLI takes exact tool names only: a `*` is literal.');
  }

  const names = serverNames(server, context);
  if (shape === 'mcp server' && names.length > 0) {
    return {
      support: enforcedBy(`${DISABLED} in ${SETTINGS}`, declaredOnly(server)),
      entries: names.map((name) => ({
        shape: 'item',
        file: SETTINGS,
        path: [DISABLED],
        value: name,
      })),
    };
  }

  const declared = serversNamed(server, context);
  if (declared.length === 0) {
    return unsupported(
      "Copilot CLI keeps such a rule in the server's own settings, and this project gives it no such server.",
    );
  }
  return {
    support: enforcedBy("excludeTools in the server's entry", declaredOnly(server)),
    entries: declared.map(([name, { file, path }]) => ({
      shape: 'item',
      file,
      path: [...path, name, 'excludeTools'],
      value: tool,
    })),
  };
}

function predict(files: HarnessFiles): Predict {
  const settings = switchesAt(effectiveValue(files, SETTINGS), SETTINGS, []);
  const [table] = servers.tables(files);

  return {
    command: () => undefined,
    read: () => undefined,
    edit: () => undefined,
    fetch: () => undefined,
    tool: () => undefined,
    mcp({ server, tool }) {
      if (!table) return undefined;
      const entry = switchesAt(effectiveValue(files, table.file), table.file, [
        ...table.path,
        server,
      ]);
      return (
        settings.barring(DISABLED, server) ??
        entry.set('disabled', true) ??
        entry.barring('excludeTools', tool) ??
        entry.limiting('tools', tool, '*')
      );
    },
  };
}
