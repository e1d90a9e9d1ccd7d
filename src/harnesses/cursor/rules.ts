import { itemsOf, valueAt } from '../../files/documents/value.js';
import { parsePathPattern, withContents } from '../../model/path-pattern.js';
import type { Rule } from '../../model/rule.js';
import { wordSequences } from '../../model/subject.js';
import type {
  CompileContext,
  CompiledRule,
  RuleDialect,
  Speller,
} from '../common/rules/dialect.js';
import { NO_MODIFIERS } from '../common/rules/modifiers.js';
import { listEntry } from '../common/rules/permission-lists.js';
import { mcpShape } from '../common/rules/shapes.js';
import { enforcedBy, FETCH_TOOL_ONLY } from '../common/rules/support.js';
import { unsupported, type Unsupported } from '../common/unsupported.js';
import type { HarnessFiles } from '../config-file.js';
import type { Entry } from '../entry.js';
import { CLI_JSON } from './files.js';
import { predict } from './predict.js';
import { normalSpelling, parse } from './reading.js';

const ANY_DEPTH = 'The pattern applies at any depth, and is not known to cover the shell.';

export const rules: RuleDialect = { parse, spell, modifiers: NO_MODIFIERS, predict };

function spell({ files }: CompileContext): Speller {
  const required = allowList(files);
  const denied = (spellings: string[], caveat: string | false): CompiledRule => ({
    support: enforcedBy(
      `permissions.deny in ${CLI_JSON}`,
      'It reaches the Cursor CLI only, not the editor.',
      caveat,
    ),
    entries: [
      ...spellings.map((rule) => listEntry(CLI_JSON, 'deny', rule, normalSpelling(rule))),
      ...required,
    ],
  });

  return {
    command: denyOnly(({ words, exact }) => {
      if (exact && words.length === 1)
        return unsupported('Cursor cannot tell a bare program from one with arguments.');
      return denied(
        wordSequences(words).flatMap((sequence) => shellRules(sequence, exact)),
        'Chains, wrappers and reordered flags are undocumented.',
      );
    }),
    read: denyOnly(({ patterns }) => denied(pathRules('Read', patterns), ANY_DEPTH)),
    edit: denyOnly(({ patterns }) => denied(pathRules('Write', patterns), ANY_DEPTH)),
    fetch: denyOnly(({ hosts }) =>
      hosts.every((host) => /^(?:\*|(?:\*\.)?[^*]+)$/.test(host))
        ? denied(
            hosts.map((host) => `WebFetch(${host})`),
            FETCH_TOOL_ONLY,
          )
        : unsupported('Cursor documents a `*` only for a whole host, or before its first dot.'),
    ),
    tool: denyOnly(({ name }) =>
      name === 'web_fetch'
        ? denied(['WebFetch(*)'], false)
        : unsupported('Cursor has no permission for this tool.'),
    ),
    mcp: denyOnly(({ server, tool }) =>
      denied(
        [`Mcp(${server}:${tool})`],
        mcpShape(tool) === 'mcp pattern' && 'A `*` inside a name is undocumented here.',
      ),
    ),
  };
}

function denyOnly<About>(
  deny: (subject: About) => CompiledRule | Unsupported,
): (subject: About, rule: Rule) => CompiledRule | Unsupported {
  return (subject, { effect }) =>
    effect === 'ask'
      ? unsupported("Cursor's project files can deny, but cannot ask.")
      : deny(subject);
}

/** The CLI does not start without `permissions.allow`. A new or empty file has one from the outset. */
function allowList(files: HarnessFiles): Entry[] {
  const path = ['permissions', 'allow'];
  const allowed = itemsOf(valueAt(files.value(CLI_JSON), path));
  if (files.value(CLI_JSON) === undefined || allowed.length > 0) return [];
  return [{ shape: 'key', file: CLI_JSON, path, value: [], auxiliary: true }];
}

function shellRules([program, ...rest]: string[], exact: boolean): string[] {
  if (rest.length === 0) return [`Shell(${program})`];
  // A pair, because a star glued to the last word would take `--force-with-lease` with `--force`.
  const prefix = `${program}:${rest.join(' ')}`;
  return exact ? [`Shell(${prefix})`] : [`Shell(${prefix})`, `Shell(${prefix} *)`];
}

function pathRules(tool: string, patterns: string[]): string[] {
  return patterns.flatMap(globs).map((glob) => `${tool}(${glob})`);
}

function globs(pattern: string): string[] {
  const { base, segments } = parsePathPattern(pattern);
  return withContents(segments).flatMap((names) => {
    const glob = names.join('/');
    if (names[0] === '**' && base === 'project') return [glob];
    // The documentation anchors a pattern at the workspace, yet it has been seen compared with
    // the absolute path. The second form holds either way.
    return [base === 'home' ? `~/${glob}` : glob, `**/${glob}`];
  });
}
