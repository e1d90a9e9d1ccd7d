import * as z from 'zod/mini';
import { isTable } from '../../files/documents/value.js';
import type { HarnessId } from '../../model/harness-ids.js';
import { PROVIDERS, TOOL_FAMILIES, type SkillTools, type ToolSetting } from '../../model/skill.js';
import { readFields, type Field, type Form } from '../forms/fields.js';
import { itemSpots, namedSpots, placeOf, refuse, within, type SourceSpot } from '../forms/spot.js';
import { FLAG, TABLE, valueType } from '../forms/value-types.js';
import { scopeOfRule, splitRules } from './native-rules.js';

/** Read further below, where each string can be refused on its own line. */
const checkedLater = (example: string): Field => ({ ...valueType(z.unknown(), ''), example });

const PORTABLE = {
  read: { ...FLAG, example: 'read: true' },
  search: { ...FLAG, example: 'search: true' },
  write: { ...FLAG, example: 'write: false' },
  shell: checkedLater('shell: [git status, git diff *]'),
  mcp: checkedLater('mcp: { github: [get_*] }'),
};

const NATIVE = {
  allow: checkedLater('allow: [WebSearch]'),
  deny: checkedLater('deny: [WebFetch]'),
};

const BLOCK: Form = {
  noun: 'The `tools` block',
  fields: {
    ...PORTABLE,
    ...Object.fromEntries(
      PROVIDERS.map((id) => [id, { ...TABLE, example: `${id}: { shell: false }` }]),
    ),
  },
  misplaced: (key) =>
    Object.hasOwn(NATIVE, key)
      ? `These rules are in one agent's own syntax. Move it to \`tools.claude.${key}\`.`
      : undefined,
};

const PROVIDER_PART: Form = {
  noun: "An agent's part of `tools`",
  fields: { ...PORTABLE, ...NATIVE },
};

/** The one provider that `allowed_tools` means anything to, and whose own keys a skill may hold. */
const NATIVE_PROVIDER: HarnessId = 'claude';

const ALLOWED_TOOLS: Form = {
  noun: '`allowed_tools`',
  fields: Object.fromEntries(
    [...PROVIDERS, 'agents'].map((id) => [id, checkedLater(`${id}: Read`)]),
  ),
};

/** The settings of each key. An MCP server is a key of its own, as a provider replaces it alone. */
type SettingsByKey = Map<string, ToolSetting[]>;

/** What a skill's frontmatter says about tools, as Skillset defines it. */
export function readTools(frontmatter: SourceSpot): SkillTools {
  refuseRetiredKeys(frontmatter);
  const block = within(frontmatter, 'tools');
  const allowedTools = within(frontmatter, 'allowed_tools');
  const base = readBase(block);
  const extra = [...readAllowedTools(allowedTools), ...readHandWritten(frontmatter)];

  const resolved = PROVIDERS.map((provider) => {
    const part = within(block, provider);
    if (isTable(part.value)) readFields(part, PROVIDER_PART);
    const portable = overlaid(base, readLayer(part));
    const allowed = readNative(within(part, 'allow'), 'allow');
    for (const setting of allowed) refuseContradiction(frontmatter, setting, portable);

    const denied = readNative(within(part, 'deny'), 'deny');
    const settings = [...portable, ...allowed, ...denied];
    return [provider, provider === NATIVE_PROVIDER ? [...settings, ...extra] : settings] as const;
  });

  const stated = [block, allowedTools].find(({ value }) => value !== undefined);
  return {
    block: stated && placeOf(stated),
    portable: [...base.values()].flat(),
    resolved: Object.fromEntries(resolved),
  };
}

function refuseRetiredKeys(frontmatter: SourceSpot): void {
  const misplaced = [
    within(frontmatter, 'tool_intent'),
    ...PROVIDERS.flatMap((id) =>
      ['tools', 'tool_intent'].map((key) => within(frontmatter, id, key)),
    ),
  ];
  for (const spot of misplaced.filter(({ value }) => value !== undefined)) {
    const [first, second] = spot.path;
    refuse(spot, {
      message: `\`${spot.path.join('.')}\` has no effect.`,
      repair: `Write \`${second ? `tools.${first}` : 'tools'}\` instead.`,
    });
  }
}

function readBase(block: SourceSpot): SettingsByKey {
  if (typeof block.value === 'string' && block.value.trim() === 'readonly') {
    const at = placeOf(block);
    return new Map([
      ['read', [{ effect: 'allow', family: 'read', at }]],
      ['search', [{ effect: 'allow', family: 'search', at }]],
      ['write', [{ effect: 'deny', family: 'write', at }]],
    ]);
  }
  if (isTable(block.value)) readFields(block, BLOCK);
  else if (block.value !== undefined) {
    refuse(block, {
      message: '`tools` must be `readonly`, or a table such as `{ read: true, write: false }`.',
      repair: 'To pre-approve tools by their names in Claude Code, use `allowed_tools`.',
    });
  }
  return readLayer(block);
}

function readLayer(table: SourceSpot): SettingsByKey {
  const layer: SettingsByKey = new Map();
  for (const family of TOOL_FAMILIES) {
    const spot = within(table, family);
    if (spot.value === undefined) continue;

    if (family === 'shell') layer.set(family, readPatterns(spot, { family }));
    else if (family === 'mcp' && spot.value !== false) readServers(spot, layer);
    else if (typeof spot.value === 'boolean') layer.set(family, readPatterns(spot, { family }));
  }
  return layer;
}

function readServers(mcp: SourceSpot, layer: SettingsByKey): void {
  if (!isTable(mcp.value)) {
    return refuse(mcp, {
      message: '`mcp` must be `false`, or a table of servers. It cannot approve them all at once.',
      repair: `Write it like \`${PORTABLE.mcp.example}\`.`,
    });
  }
  layer.set('mcp', []);
  for (const [name, spot] of namedSpots(mcp)) {
    const server = name.trim();
    if (server === '' || server.includes('*')) {
      refuse(spot, {
        message: "A server's name cannot be blank or hold `*`.",
        repair: 'Name each server in full.',
      });
    }
    layer.set(`mcp ${server}`, readPatterns(spot, { family: 'mcp', server }));
  }
}

function overlaid(base: SettingsByKey, part: SettingsByKey): ToolSetting[] {
  const deniesServers = Boolean(part.get('mcp')?.length);
  const kept = [...base].filter(([key]) => !deniesServers || !key.startsWith('mcp '));
  return [...new Map([...kept, ...part]).values()].flat();
}

function readPatterns(
  spot: SourceSpot,
  scope: Pick<ToolSetting, 'family' | 'server'>,
): ToolSetting[] {
  if (typeof spot.value === 'boolean') {
    return [{ effect: spot.value ? 'allow' : 'deny', ...scope, at: placeOf(spot) }];
  }
  return readStrings(spot, '`true`, `false`, a pattern or a list of patterns').flatMap(
    ([pattern, item]) => {
      const rule = scope.family === 'shell' ? `Bash(${pattern})` : pattern;
      if (splitRules(rule).length === 1) {
        return { effect: 'allow', ...scope, pattern, at: placeOf(item) };
      }
      refuse(item, {
        message: 'An agent would read this pattern as several rules.',
        repair: 'Write one pattern to an item, with no space or comma after a closing bracket.',
      });
      return [];
    },
  );
}

function readNative(spot: SourceSpot, effect: ToolSetting['effect']): ToolSetting[] {
  if (spot.value === undefined || spot.value === false) return [];
  return readStrings(spot, '`false`, a rule or a list of rules').flatMap(([text, item]) =>
    splitRules(text).map((native) => ({
      effect,
      ...scopeOfRule(native),
      native,
      at: placeOf(item),
    })),
  );
}

function readAllowedTools(spot: SourceSpot): ToolSetting[] {
  if (!isTable(spot.value)) return readNative(spot, 'allow');

  readFields(spot, ALLOWED_TOOLS);
  return namedSpots(spot).flatMap(([provider, rules]) => {
    const settings = readNative(rules, 'allow');
    return provider === NATIVE_PROVIDER ? settings : [];
  });
}

/** These keys are the harness's own, so a shape that Skillset would refuse is not ours to judge. */
function readHandWritten(frontmatter: SourceSpot): ToolSetting[] {
  const unjudged = { ...frontmatter, problems: [] };
  return [
    ...readNative(within(unjudged, 'allowed-tools'), 'allow'),
    ...readNative(within(unjudged, 'disallowed-tools'), 'deny'),
  ];
}

/** One string or a list of them, trimmed. */
function readStrings(spot: SourceSpot, expects: string): [string, SourceSpot][] {
  return (Array.isArray(spot.value) ? itemSpots(spot) : [spot]).flatMap((item) => {
    if (typeof item.value === 'string' && item.value.trim() !== '') {
      return [[item.value.trim(), item] as [string, SourceSpot]];
    }
    refuse(item, {
      message:
        typeof item.value === 'string' ? 'This string is blank.' : `This must be ${expects}.`,
      repair:
        'Correct it or remove it. Put a pattern in quotes if it holds `: ` or starts with `*`.',
    });
    return [];
  });
}

function refuseContradiction(
  file: SourceSpot,
  allowed: ToolSetting,
  portable: ToolSetting[],
): void {
  const denial = portable.find(
    ({ effect, family, server }) =>
      effect === 'deny' && family === allowed.family && (!server || server === allowed.server),
  );
  if (!denial) return;
  const key = denial.server ? `mcp.${denial.server}` : denial.family;
  file.problems.push({
    at: allowed.at,
    message: `This allows a tool that \`${key}: false\` takes away.`,
    repair: `Remove this rule, or give \`${key}\` another value in that agent's part of \`tools\`.`,
  });
}
