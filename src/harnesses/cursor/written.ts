import type { Subject } from '../../model/policy.js';
import {
  commandSubject,
  globSubject,
  mcpSubject,
  nearSubject,
  starredCommandSubject,
  toolAndContent,
} from '../common/rules/native-subject.js';
import { listedRules } from '../common/rules/permission-lists.js';
import type { HarnessFiles } from '../config-file.js';
import type { NativeRule } from '../harness.js';
import { CLI_JSON } from './files.js';

const PATTERN_TOOLS = { Shell: 'command', Read: 'read', Write: 'edit' } as const;

export function written(files: HarnessFiles): NativeRule[] {
  return listedRules(files.value(CLI_JSON))
    .filter(({ effect }) => effect === 'deny')
    .map(({ effect, rule, path }) => ({
      effect,
      subject: subjectOf(rule),
      near: nearSubject(rule.replace(/^(Shell\([^\s:]+):|:(?=\*\)$)/, '$1 '), PATTERN_TOOLS),
      spelling: rule,
      at: { file: CLI_JSON, path },
    }));
}

function subjectOf(rule: string): Subject | undefined {
  const { tool, content } = toolAndContent(rule);
  if (content === undefined) return undefined;
  if (tool === 'Shell') return shellSubject(content);
  if (tool === 'Mcp') {
    const [server = '', name = ''] = content.split(':');
    return mcpSubject(server, name);
  }
  if (tool !== 'Read' && tool !== 'Write') return undefined;
  return globSubject(PATTERN_TOOLS[tool], content.replace(/^\.\//, ''));
}

/** Without a colon, the words are the start of a command. After one, they are all its arguments. */
function shellSubject(pattern: string): Subject | undefined {
  const spaced = pattern.replace(/^([^\s:]+):/, '$1 ');
  if (spaced !== pattern) return starredCommandSubject(spaced);
  return commandSubject(pattern.replace(/[ :]\*$/, ''), false);
}
