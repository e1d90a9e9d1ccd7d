import type { Subject } from '../../model/policy.js';
import {
  commandSubject,
  globSubject,
  nearSubject,
  toolAndContent,
  underscoredMcpSubject,
} from '../common/rules/native-subject.js';
import { listedRules } from '../common/rules/permission-lists.js';
import type { HarnessFiles } from '../config-file.js';
import type { NativeRule } from '../harness.js';
import { CONFIG } from './files.js';

const PATTERN_TOOLS = { Exec: 'command', Read: 'read', Write: 'edit' } as const;

export function written(files: HarnessFiles): NativeRule[] {
  return listedRules(files.value(CONFIG)).map(({ effect, rule, path }) => ({
    effect,
    subject: subjectOf(rule),
    near: nearSubject(rule, PATTERN_TOOLS),
    spelling: rule,
    at: { file: CONFIG, path },
  }));
}

function subjectOf(rule: string): Subject | undefined {
  const { tool, content } = toolAndContent(rule);
  if (content === undefined) return underscoredMcpSubject(tool);
  if (tool === 'Exec') return commandSubject(content, false);
  return tool === 'Read' || tool === 'Write'
    ? globSubject(PATTERN_TOOLS[tool], content)
    : undefined;
}
