import { valueAt, pairsOf } from '../../files/documents/value.js';
import type { Subject } from '../../model/policy.js';
import {
  globSubject,
  nearSubject,
  starredCommandSubject,
  toolAndContent,
  underscoredMcpSubject,
} from '../common/rules/native-subject.js';
import { listedRules } from '../common/rules/permission-lists.js';
import type { HarnessFiles } from '../config-file.js';
import type { NativeRule } from '../harness.js';
import { MCP_JSON, SETTINGS } from './files.js';
import { isNegation, negated } from './negations.js';
import { isRemark, ruleFault } from './rule-faults.js';
import { mcpName, normalise } from './spelling.js';

const PATTERN_TOOLS = { Bash: 'command', Read: 'read', Edit: 'edit' } as const;

export function written(files: HarnessFiles): NativeRule[] {
  const listed = listedRules(files.value(SETTINGS));
  const withExceptions = new Set(negated(listed).map(({ rule }) => rule));
  const declared = new Map(
    pairsOf(valueAt(files.value(MCP_JSON), ['mcpServers'])).map(([name]) => [mcpName(name), name]),
  );

  return listed
    .filter(({ rule }) => !isRemark(rule) && !isNegation(rule))
    .map((item) => {
      const fault = ruleFault(item.rule, files);
      const isAsItReads = !fault && !withExceptions.has(item);
      return {
        effect: item.effect,
        subject: isAsItReads ? subjectOf(item.rule, declared) : undefined,
        near: fault ? undefined : nearSubject(normalise(item.rule), PATTERN_TOOLS),
        spelling: item.rule,
        at: { file: SETTINGS, path: item.path },
      };
    });
}

function subjectOf(rule: string, declared: Map<string, string>): Subject | undefined {
  const { tool, content } = toolAndContent(normalise(rule));
  if (content === undefined) {
    const subject = underscoredMcpSubject(tool);
    if (subject?.kind !== 'mcp') return undefined;
    return { ...subject, server: declared.get(subject.server) ?? subject.server };
  }
  if (tool === 'Bash') return starredCommandSubject(content);
  if (tool !== 'Read' && tool !== 'Edit') return undefined;
  return globSubject(tool === 'Read' ? 'read' : 'edit', content.replace(/^\//, ''));
}
