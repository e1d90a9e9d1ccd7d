import { hostIn } from '../../harnesses/common/access/variables.js';
import { packageOf } from '../../lib/text/package-name.js';
import type { Connection } from '../../model/policy.js';
import { programName } from '../../model/programs/name.js';
import { renderTemplate } from '../../model/template.js';
import { launchIn, launchWords } from '../audit/launchers.js';
import { fromRoot } from './scripts.js';

/** What a server is, apart from how it is set up. */
export interface Target {
  /** Equal for one package, program or host, whatever starts it. */
  identity: string;
  /** To follow "may now". */
  verb: string;
  shown: string;
  version: string;
  /** The launcher's own options, and the server's. For an address, its path and query. */
  options: string[];
  args: string[];
  /** The whole command line, where it starts no package. */
  command?: string;
}

/** They change nothing about what runs. */
const IDLE_OPTIONS = /^(?:-y|--yes|-q|--quiet|--silent|-[it]+|--rm|--init|--interactive|--)$/;

export function targetOf({ url, command = [], args = [] }: Connection): Target {
  if (url) return remoteTarget(renderTemplate(url));
  const words = launchWords([command, ...args].map((word) => renderTemplate(word)));
  const launch = launchIn(words);
  if (launch) {
    const { name, version } = packageOf(launch.spec);
    return {
      identity: [...launch.wrappers, launch.registry, name].join(' '),
      verb: 'start',
      shown: [...launch.wrappers, launch.spec].join(' '),
      version,
      options: joinedOptions(launch.options.filter((word) => !IDLE_OPTIONS.test(word))),
      args: joinedOptions(launch.args),
    };
  }
  // An interpreter is known by its script too.
  const [program = '', ...rest] = words.map((word) =>
    fromRoot(word).replace(/^(?:\.|\/project)\//, ''),
  );
  const operand = rest.findIndex((word) => !word.startsWith('-'));
  const isRunner =
    /^(?:node|python|deno|bun|uv|go|java|ruby|php|dotnet|\w*sh|env|npm|pnpm|yarn)$/.test(
      programName(program),
    );
  const isSubcommand = /^(?:run|exec)$/.test(rest[operand] ?? '');
  const named = !isRunner ? 0 : isSubcommand || operand < 0 ? rest.length : operand + 1;
  const shown = words.slice(0, named + 1).join(' ');
  const identity = [program, ...rest.slice(0, named)].join(' ').replace(/^python3\b/, 'python');
  const own = joinedOptions(rest.slice(named));
  return {
    identity,
    verb: 'start',
    shown,
    version: '',
    options: [],
    args: own,
    command: words.join(' '),
  };
}

function remoteTarget(url: string): Target {
  const [, scheme = '', rest = ''] = /^(\w+:\/\/)[^/?#\\]*(.*)$/s.exec(url) ?? [];
  const host = hostIn(url)?.replace(/:443$/, '');
  const shown = host === undefined ? url : scheme.toLowerCase() + host;
  // These endings only choose the transport, or the version of the protocol.
  const args = rest.split(/[/?&]/).filter((part) => !/^(?:mcp|sse|stream|v\d+|)$/.test(part));
  return { identity: shown, verb: 'connect to', shown, version: '', options: [], args };
}

/** `--a b` and `--a=b` are the same, and an option keeps its value when they are reordered. */
function joinedOptions(words: string[]): string[] {
  const joined: string[] = [];
  for (const word of words) {
    const isValue = !word.startsWith('-') && /^-[^=]+$/.test(joined.at(-1) ?? '');
    joined.push(isValue ? `${joined.pop()}=${word}` : word);
  }
  return joined;
}
