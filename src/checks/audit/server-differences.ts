import { groupBy } from '../../lib/collections/group-by.js';
import { pairsOf, valueAt } from '../../files/documents/value.js';
import { HARNESS_NAMES } from '../../model/harness-ids.js';
import type { Connection, Template } from '../../model/policy.js';
import { renderTemplate } from '../../model/template.js';
import { fieldPlace } from '../../harnesses/common/servers/tables.js';
import type { Project } from '../../plan/project/model.js';
import type { Draft } from '../check.js';
import { namesOf, type Holding, type RunningServer } from './holdings.js';
import { launchWords } from './launchers.js';

const REPAIR =
  "Run `checkrein init`, which records who has it. To give it to all, delete the server's `harnesses` line and run `checkrein sync`.";

/** Some servers are told which agent is calling, as in `--host=cursor`. */
const CLIENT_NAME = new RegExp(
  `(^|=)(?:${[...HARNESS_NAMES.keys(), 'ide', 'ide-assistant'].join('|')})$`,
);

interface ServerCopy {
  owner: Holding;
  server: RunningServer;
  /** What it launches or connects to, by field. */
  target: Record<string, string[]>;
}

/** Servers that a harness lacks, starts differently, or knows by another name. */
export function serverDifferences(project: Project, all: Holding[]): Draft[] {
  const copies = all.flatMap((owner) =>
    owner.running.map((server) => ({ owner, server, target: targetOf(server.connection) })),
  );
  const launchIn = ({ harness }: Holding, { target }: ServerCopy): string =>
    JSON.stringify([harness.id, target]);
  const byLaunch = groupBy(copies, (copy) => launchIn(copy.owner, copy));
  const known = new Map(all.map((holding) => [holding, knownNames(project, holding)]));
  const told = new Set<string>();

  return [...groupBy(copies, ({ server }) => server.name)].flatMap(([name, [first, ...others]]) => {
    const without = all.filter((holding) => !known.get(holding)?.has(name));
    const renamed = without.flatMap((holding) => {
      const [alike] = byLaunch.get(launchIn(holding, first)) ?? [];
      // Where the first harness has that name too, these are two servers that launch alike.
      return alike && !known.get(first.owner)?.has(alike.server.name) ? [alike] : [];
    });
    const lacking = without.filter((holding) => !renamed.some(({ owner }) => owner === holding));

    // A server with two names is met under each, and is told of once.
    const isTold = told.has(name);
    for (const { server } of renamed) told.add(server.name);
    return [
      ...others.flatMap((other) => divergence(first, other)),
      ...(isTold ? [] : renamed.map((other) => renaming(first, other))),
      ...(isTold || lacking.length === 0 ? [] : [absence([first, ...others], lacking)]),
    ];
  });
}

/** An entry that is switched off was left out on purpose, and a broken one has its own finding. */
function knownNames({ setups }: Project, { harness, context }: Holding): Set<string> {
  const borrowed = (harness.servers.alsoReads ?? []).flatMap(({ file, path }) =>
    setups.flatMap(({ files }) => pairsOf(valueAt(files.value(file), path))),
  );
  return new Set([...context.servers, ...borrowed.map(([name]) => name)]);
}

/** Each harness has its own way to name a variable and the project's folder, and neither counts. */
function comparable(template: Template): string {
  return renderTemplate(template, ({ variable }) => `\${${variable}}`)
    .replace(/\$\{(?:workspaceFolder|workspaceRoot|\w+_PROJECT_DIR|PWD)\}/g, '.')
    .replace(/\$\{[^{}]*\}|\{(?:env|file):[^{}]*\}|\$[A-Z_]\w*/g, '$')
    .replace(/(^|=)\.\//, '$1')
    .replace(/\/$/, '');
}

function targetOf({ command, args = [], url }: Connection): Record<string, string[]> {
  if (!command) return { url: [comparable(url ?? [])] };
  const [program = '', ...rest] = launchWords([command, ...args].map(comparable));
  // Neither flag nor tag changes what is launched.
  const words = rest
    .filter((word) => word !== '-y' && word !== '--yes')
    .map((word) => word.replace(/@latest$/, '').replace(CLIENT_NAME, '$1$$'));
  return { command: [program], args: words };
}

/** A variable may hold the very text that the other copy spells out. */
function agree(left: string[] = [], right: string[] = []): boolean {
  const fits = (pattern: string, word: string): boolean => {
    const [head = '', ...rest] = pattern.split('$');
    return rest.length === 0
      ? pattern === word
      : word.startsWith(head) && word.endsWith(rest.at(-1) ?? '');
  };
  return (
    left.length === right.length &&
    left.every((word, index) => fits(word, right[index] ?? '') || fits(right[index] ?? '', word))
  );
}

function divergence(first: ServerCopy, other: ServerCopy): Draft[] {
  const field = Object.keys(other.target).find(
    (key) => !agree(other.target[key], first.target[key]),
  );
  if (field === undefined) return [];

  const { name } = other.server;
  const how = field in first.target ? `differs in \`${field}\` from` : 'has another transport than';
  return [
    {
      at: fieldPlace(other.server, field),
      harness: other.owner.harness.id,
      server: name,
      field,
      message: `The server \`${name}\` of ${other.owner.harness.name} ${how} that of ${first.owner.harness.name}, in ${first.server.at.file}.`,
      repair: 'Make the two the same, or give them different names if they are meant to differ.',
    },
  ];
}

function renaming(first: ServerCopy, other: ServerCopy): Draft {
  return {
    at: other.server.at,
    harness: other.owner.harness.id,
    server: other.server.name,
    message: `${other.owner.harness.name} calls this server \`${other.server.name}\` and ${first.owner.harness.name} calls it \`${first.server.name}\`, so a rule about one misses the other.`,
    repair: 'Give it one name.',
  };
}

function absence(copies: [ServerCopy, ...ServerCopy[]], lacking: Holding[]): Draft {
  const [{ owner, server }] = copies;
  return {
    at: server.at,
    harness: owner.harness.id,
    server: server.name,
    message: `The server \`${server.name}\` is given to ${namesOf(copies.map((copy) => copy.owner))}, and not to ${namesOf(lacking)}.`,
    repair: REPAIR,
  };
}
