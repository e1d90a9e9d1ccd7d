import { posix } from 'node:path';
import { expandHome, resolvePath } from '../../lib/portable-path.js';
import { stringsOf, valueAt, type Value } from '../../files/documents/value.js';
import type { PathKind } from '../../model/subject.js';
import {
  pathWithin,
  strictest,
  type PlainCall,
  type Predictor,
  type Ruling,
} from '../common/prediction/model.js';
import { innerScript, simpleCommands } from '../common/prediction/script.js';
import { switchesAt } from '../common/prediction/server-switches.js';
import { ignoreFile } from '../common/rules/ignore-file.js';
import { IGNORE_FILE, SETTINGS, SHELL_TOOL } from './files.js';
import { policyEngine, type Engine } from './predict-engine.js';
import { ruleset } from './ruleset.js';
import { mcpToolName } from './spelling.js';
import { BUILT_IN_TOOLS } from './tools.js';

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

  const onPath = (tool: string, { kind, path }: PlainCall<PathKind>): Ruling | undefined => {
    const ruling = engine({ tool, args: { file_path: path } });
    const real = site.files.realPath(posix.resolve(site.root, path));
    const [inProject, ...inOthers] = folders.map((folder) => pathWithin(folder, real));
    const hidden = kind === 'read' && inProject !== undefined ? ignored(inProject) : undefined;
    const inWorkspace = inProject ?? inOthers.find((inside) => inside !== undefined);
    return strictest([ruling, hidden, builtInRuling(kind, inWorkspace)]);
  };

  return {
    command: ({ script }) => onScript(engine, script, 0),
    read: (call) => onPath('read_file', call),
    edit: (call) => onPath('write_file', call),
    mcp: ({ server, tool }) => onTool(engine, settings, server, tool),
    fetch: ({ url }) => engine({ tool: BUILT_IN_TOOLS.web_fetch, args: { prompt: url } }),
    tool({ name }) {
      const ruling = engine({ tool: BUILT_IN_TOOLS[name], args: {} });
      return name === 'subagent' && ruling?.effect === 'ask' ? undefined : ruling;
    },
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

const CLOSED_NAME = /^(?:\.git|node_modules|\.env(?:\.(?!(?:example|sample|template|dist)$).*)?)$/i;

const BUILD_FILES = new Set(
  `.bazelrc .blazerc BUILD CMakeLists.txt Cargo.lock Cargo.toml Containerfile Dockerfile GNUmakefile
   Makefile WORKSPACE build.gradle build.gradle.kts bun.lockb go.mod go.sum makefile package-lock.json
   package.json pnpm-lock.yaml pom.xml pyproject.toml settings.gradle settings.gradle.kts setup.cfg
   setup.py yarn.lock`.split(/\s+/),
);
const BUILD_FILE_FAMILY = /^(?:Docker|Container)file\.|\.(?:bazel|bzl|bzlmod|cmake|mk)$/;

/** What its file tools do with no rule at all. `path` is undefined outside the workspace. */
function builtInRuling(kind: PathKind, path: string | undefined): Ruling | undefined {
  if (path === undefined) {
    return { effect: 'deny', spelling: 'Its file tools refuse any path outside the project.' };
  }
  if (path.split('/').some((name) => CLOSED_NAME.test(name))) {
    return {
      effect: 'deny',
      spelling: 'Its file tools refuse `.env` files, `.git` and `node_modules`.',
    };
  }
  const name = posix.basename(path);
  if (kind === 'edit' && (BUILD_FILES.has(name) || BUILD_FILE_FAMILY.test(name))) {
    return { effect: 'ask', spelling: 'It asks before it edits a build file.' };
  }
  return undefined;
}
