import type { Place } from '../../files/documents/model.js';
import { parseDocument, splitBom } from '../../files/documents/parse.js';
import {
  canonical,
  isTable,
  itemsOf,
  pairsOf,
  stringsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../files/documents/value.js';
import { expandGlob } from '../../files/workspace/glob.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { ACCESS } from '../../harnesses/access-dialects.js';
import type { Automation, Calls } from '../../harnesses/common/access/model.js';
import { textOf } from '../../harnesses/common/access/settings.js';
import { isAmong, namesIn, type Names } from '../../lib/collections/name-table.js';
import { packageOf } from '../../lib/text/package-name.js';
import { HARNESS_IDS, type HarnessId } from '../../model/harness-ids.js';
import { programName } from '../../model/programs/name.js';
import { commandsOf } from './commands.js';

/** A step of a workflow that runs an agent. */
export interface AgentStep {
  harness: HarnessId;
  unprompted: boolean;
  unsandboxed: boolean;
  /** It is given text that others wrote: by the workflow, or by the Action on a writer's word. */
  text?: 'given' | 'on request';
  forAnyone: boolean;
  /** An `if` looks at who caused the event. */
  checksActor: boolean;
  approved: Calls[];
  /** What its token may write. `all` and `default` stand for themselves. */
  writes: string[];
  /** Its events that people outside the team can cause. */
  openEvents: string[];
  secrets: string[];
  at: Place;
}

const FILES = ['.github/workflows/*.{yml,yaml}', '.github/actions/**/action.{yml,yaml}'];
const OPEN_EVENTS = `issues issue_comment discussion discussion_comment pull_request_target
  pull_request_review pull_request_review_comment workflow_run`;
const OTHERS_TEXT =
  /github\.event\.(?:issue|comment|pull_request|review|review_comment|discussion|head_commit|commits|workflow_run)\b[\w.*[\]]*\.(?:body|title|message|display_title|head\.(?:ref|label))\b|github\.head_ref|toJSON\(\s*github(?:\.event(?:\.\w+)?)?\s*\)|\bgh (?:issue|pr) (?:view|diff|list)\b|GITHUB_EVENT_PATH/i;
const ACTOR = /author_association|actor\b|\.login\b/;
const PROMPT_INPUT = /prompt|instructions|args|message/i;

const AGENTS = HARNESS_IDS.flatMap((id) => {
  const { automation } = ACCESS[id];
  return automation ? [{ id, automation }] : [];
});
const MENTION = new RegExp(
  AGENTS.flatMap(({ automation }) =>
    namesIn(`${automation.programs} ${automation.alias?.variable ?? ''}`),
  ).join('|'),
  'i',
);

export function workflowFiles(workspace: Workspace): string[] {
  return FILES.flatMap((pattern) => expandGlob(workspace, pattern));
}

/** Undefined for a file that names an agent and cannot be read. */
export function agentSteps(file: string, text: string): AgentStep[] | undefined {
  if (!MENTION.test(text)) return [];
  // Between fences a workflow is frontmatter, whose reader bounds the depth and the aliases.
  const body = splitBom(text)[1].replace(/^(?:---|\.\.\.)(?=\s|$)/gm, '#');
  const { document } = parseDocument('frontmatter', `---\n${body}\n---\n`);
  if (!document) return undefined;
  const workflow = document.value;
  const holders: KeyPath[] = [
    ...pairsOf(valueAt(workflow, ['jobs'])).map(([id]) => ['jobs', id]),
    ['runs'],
  ];
  return holders.flatMap((path) =>
    stepsOf(workflow, valueAt(workflow, path), (index) => {
      const { line, column } = document.locate([...path, 'steps', index]);
      return { file, position: { line: line - 1, column } };
    }),
  );
}

function stepsOf(
  workflow: Value | undefined,
  job: Value | undefined,
  placeOf: (index: number) => Place,
): AgentStep[] {
  // Expressions and files by which an earlier step hands such text on.
  const carriers: string[] = [];
  return itemsOf(valueAt(job, ['steps'])).flatMap((step, index) => {
    const env = new Map([workflow, job, step].flatMap((one) => pairsOf(valueAt(one, ['env']))));
    const holdsText = (text: string): boolean =>
      OTHERS_TEXT.test(text.replace(/\[['"](\w+)['"]\]/g, '.$1')) ||
      carriers.some((carrier) => text.includes(carrier));
    const tainted = [...env].filter(([, value]) => holdsText(textOf(value))).map(([name]) => name);
    const isTainted = (text: string): boolean =>
      holdsText(text) || (text.match(/\w+/g) ?? []).some((word) => tainted.includes(word));

    const script = textOf(valueAt(step, ['run']) ?? '');
    const inputs = pairsOf(valueAt(step, ['with']));
    const assigned = (pairs: [string, Value][]): string[] =>
      pairs.map(([name, value]) => `${name}=${textOf(value)}`);
    const prompts = assigned(inputs.filter(([name]) => PROMPT_INPUT.test(name))).join('\n');
    // An approved `gh pr diff` is a rule, and no part of the prompt.
    const isGiven = isTainted(`${script}\n${prompts}`.replace(/\w\(gh [^)]*\)/g, ''));
    if (isTainted([script, ...assigned(inputs)].join('\n')))
      carriers.push(...carriersOf(step, script));

    const action = textOf(valueAt(step, ['uses']) ?? '')
      .toLowerCase()
      .split(/[/@]/, 2)
      .join('/');
    return AGENTS.flatMap(({ id, automation }): AgentStep[] => {
      const isAction = isAmong(action, automation.actions);
      const runs = isAction
        ? assigned(inputs)
        : invocations(script, programsOf(automation, [...env.keys()]), automation.idle);
      if (!isAction && runs.length === 0) return [];
      const settings = [...runs, ...assigned([...env])].join('\n');
      const openEvents = eventsOf(workflow).filter((event) => isAmong(event, OPEN_EVENTS));
      const readsEvent = isAmong(action, automation.readsEvent) && openEvents.length > 0;
      const secrets = canonical([[...env.values()], step]).match(/(?<=secrets\.)\w+/g) ?? [];
      return [
        {
          harness: id,
          unprompted:
            isAmong(action, automation.neverAsks) || automation.unprompted?.test(settings) === true,
          unsandboxed: automation.unsandboxed?.test(settings) === true,
          text: isGiven ? 'given' : readsEvent ? 'on request' : undefined,
          forAnyone: automation.forAnyone?.test(settings.replace(/["']/g, '')) === true,
          approved: automation.approved?.(settings) ?? [],
          writes: writesOf(valueAt(job, ['permissions']) ?? valueAt(workflow, ['permissions'])),
          checksActor: [job, step].some((one) => ACTOR.test(textOf(valueAt(one, ['if']) ?? ''))),
          openEvents,
          secrets: [...new Set(secrets)],
          at: placeOf(index),
        },
      ];
    });
  });
}

function carriersOf(step: Value, script: string): string[] {
  const id = valueAt(step, ['id']);
  const files = script.match(/(?<=> ?["']?)[\w./-]+\.\w+/g) ?? [];
  const exported = script.includes('GITHUB_ENV')
    ? (script.match(/\b[A-Z_]{3,}(?==|<<)/g) ?? [])
    : [];
  return [...(typeof id === 'string' ? [`steps.${id}.outputs`] : []), ...files, ...exported];
}

function programsOf({ programs, alias }: Automation, variables: string[]): Names {
  return alias && variables.includes(alias.variable) ? `${programs} ${alias.program}` : programs;
}

/** The arguments of each command in a script that starts the agent. */
function invocations(script: string, programs: Names, idle?: Names): string[] {
  if (!namesIn(programs).some((name) => script.includes(name))) return [];
  return commandsOf(script.replace(/\$\{\{[^]*?\}\}/g, 'EXPRESSION')).flatMap(
    ([first = '', ...args]) => {
      const names = [packageOf(first).name, programName(first)];
      const isIdle =
        isAmong(args[0] ?? '', idle) || /^(?:--version|-v|--help|-h)$/.test(args.join());
      if (isIdle || !names.some((name) => isAmong(name, programs))) return [];
      // A variable may be set for this command alone, or exported above it.
      const variables = script.match(/\b[A-Z_]+=\S+/g) ?? [];
      return [[args.join(' '), ...variables].join('\n')];
    },
  );
}

function eventsOf(workflow: Value | undefined): string[] {
  const on = valueAt(workflow, ['on']);
  return isTable(on) ? Object.keys(on) : typeof on === 'string' ? [on] : stringsOf(on);
}

function writesOf(permissions: Value | undefined): string[] {
  if (permissions === undefined) return ['default'];
  if (permissions === 'write-all') return ['all'];
  return pairsOf(permissions)
    .flatMap(([scope, level]) => (level === 'write' ? scope : []))
    .sort();
}
