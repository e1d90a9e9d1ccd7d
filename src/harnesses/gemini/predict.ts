import { posix } from 'node:path';
import { stringsOf, valueAt, type Value } from '../../files/documents/value.js';
import { expandHome, resolvePath } from '../../guard/paths.js';
import { ignoreFile } from '../common/rules/ignore-file.js';
import { pathWithin, strictest, type Predictor, type Ruling } from '../common/prediction/model.js';
import { innerScript, simpleCommands } from '../common/prediction/script.js';
import { switchesAt } from '../common/prediction/server-switches.js';
import { IGNORE_FILE, SETTINGS } from './files.js';
import { builtInRuling } from './predict-built-in.js';
import { policyEngine, type Engine } from './predict-engine.js';
import { ruleset, SHELL_TOOL } from './ruleset.js';
import { mcpToolName } from './spelling.js';

const MAX_NESTING = 8;

export const predict: Predictor = (files, site) => {
  const settings = files.value(SETTINGS);
  const engine = policyEngine(ruleset(files));
  const respectsIgnoreFile =
    valueAt(settings, ['context', 'fileFiltering', 'respectGeminiIgnore']) !== false;
  const ignored = respectsIgnoreFile ? ignoreFile(files, IGNORE_FILE) : () => undefined;
  const included = stringsOf(valueAt(settings, ['context', 'includeDirectories']));
  const folders = ['.', ...included].map((folder) =>
    site.files.realPath(resolvePath(site.root, expandHome(folder, site.home))),
  );

  return (call) => {
    if (call.kind === 'command') return onScript(engine, call.script, 0);
    if (call.kind === 'mcp') return onTool(engine, settings, call.server, call.tool);

    const tool = call.kind === 'read' ? 'read_file' : 'write_file';
    const ruling = engine({ tool, args: { file_path: call.path } });
    const real = site.files.realPath(posix.resolve(site.root, call.path));
    const [inProject, ...inOthers] = folders.map((folder) => pathWithin(folder, real));
    const hidden = call.kind === 'read' && inProject !== undefined ? ignored(inProject) : undefined;
    const inWorkspace = inProject ?? inOthers.find((path) => path !== undefined);
    return strictest([ruling, hidden, builtInRuling(call.kind, inWorkspace)]);
  };
};

/** The script is judged whole, then command by command, and so is what it hands to a shell. */
function onScript(engine: Engine, script: string, depth: number): Ruling | undefined {
  const onText = (command: string): Ruling | undefined =>
    engine({ tool: SHELL_TOOL, args: { command } });

  const commands = simpleCommands(script);
  const rulings = commands.flatMap(({ bareText, words }) => {
    const inner = depth < MAX_NESTING ? innerScript(words) : undefined;
    return [onText(bareText), inner === undefined ? undefined : onScript(engine, inner, depth + 1)];
  });
  const reachesFurther =
    /\$\(|`/.test(script) || commands.some(({ node }) => node.redirects.length > 0);
  const whole = engine({ tool: SHELL_TOOL, args: { command: script }, reachesFurther });
  return strictest([whole, ...rulings]);
}

function onTool(
  engine: Engine,
  settings: Value | undefined,
  server: string,
  tool: string,
): Ruling | undefined {
  const servers = switchesAt(settings, SETTINGS, ['mcp']);
  const entry = switchesAt(settings, SETTINGS, ['mcpServers', server]);
  const withheld =
    servers.barring('excluded', server) ??
    servers.limiting('allowed', server) ??
    entry.barring('excludeTools', tool) ??
    entry.limiting('includeTools', tool);

  const ruling = withheld ?? engine({ tool: mcpToolName(server, tool), server, args: {} });
  if (ruling?.effect !== 'ask' || entry.value('trust') !== true) return ruling;
  return { effect: 'allow', spelling: 'trust: true', at: entry.place('trust') };
}
