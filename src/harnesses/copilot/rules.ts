import { mcpShape } from '../common/rules/shapes.js';
import { declaredOnly, full, partial, serversNamed, unsupported } from '../common/rules/support.js';
import type { CompileContext, CompiledRule, RuleDialect } from '../harness.js';
import { SETTINGS } from './files.js';
import { written } from './written.js';

export const rules: RuleDialect = {
  compiler:
    (context) =>
    ({ effect, subject }) => {
      if (subject.kind !== 'mcp') {
        return unsupported('Copilot CLI has no command or path rules in project files.');
      }
      if (effect === 'ask') return unsupported("Copilot CLI's project files cannot ask.");
      return denyTool(subject.server, subject.tool, context);
    },

  // Each of its two forms has one spelling only.
  provisions: () => [],
  written,
};

function denyTool(server: string, tool: string, context: CompileContext): CompiledRule {
  const shape = mcpShape(tool);
  if (shape === 'mcp pattern') {
    return unsupported('Copilot CLI takes exact tool names only: a `*` is literal.');
  }

  const declared = serversNamed(server, context);
  const limit = declaredOnly(server);
  const support = (mechanism: string): CompiledRule['support'] =>
    limit ? partial(mechanism, limit) : full(mechanism);

  const names = limit ? declared.map(([name]) => name) : [server];
  if (shape === 'mcp server' && names.length > 0) {
    return {
      support: support(`disabledMcpServers in ${SETTINGS}`),
      entries: names.map((name) => ({
        shape: 'item',
        file: SETTINGS,
        path: ['disabledMcpServers'],
        value: name,
      })),
    };
  }

  if (declared.length === 0) {
    return unsupported(
      'Copilot CLI keeps this rule inside the entry of its server, and this project gives it no such server.',
    );
  }
  return {
    support: support("excludeTools in the server's entry"),
    entries: declared.map(([name, { file, path }]) => ({
      shape: 'item',
      file,
      path: [...path, name, 'excludeTools'],
      value: tool,
    })),
  };
}
