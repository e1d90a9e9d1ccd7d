// Every effect and form of rule, as `sync` compiles it, with and without the guard. These are the
// cells of the support matrix.
import { command, each, edit, mcp, read } from '../calls.mjs';
import { ruleScenario, withEachEffect } from '../rule-scenario.mjs';

/** A name at any depth, a folder, a wildcard, and characters that are special somewhere. */
function pathForms(name, kind, call) {
  const id = `${name}-${kind}`;
  const odd = `app/[id] (1)/${id}.d`;
  return {
    [kind]: {
      subject: { [kind]: [`${id}.txt`, `${id}/`, `cfg/${id}*.k`, odd] },
      stops: each(call, `${id}.txt`, `a/b/${id}.txt`, `${id}/a/.b`, `cfg/${id}1.k`, `${odd}/a`),
      spares: each(call, `${id}.txt.md`, `cfg/${id}1.kk`),
    },
    [`home ${kind}`]: {
      subject: { [kind]: [`~/.${id}/**`, `~/.${id}rc`] },
      stops: each(call, `~/.${id}/a/key`, `~/.${id}rc`),
      spares: each(call, `.${id}rc`),
    },
  };
}

/** For each form, a rule's subject, calls that it must stop, and near misses that must run. */
function formsFor(name) {
  return {
    command: {
      subject: { command: [name, ['push', 'pull'], '--all'] },
      stops: each(command, `${name} push --all`, `true && ${name} pull --all now`),
      spares: each(command, `${name} push --allow`, `${name} fetch --all`),
    },
    'command, with punctuation': {
      subject: { command: [`./bin/${name}.sh`, 'db:reset', '--env=prod'] },
      stops: each(command, `./bin/${name}.sh db:reset --env=prod`),
      spares: each(command, `./bin/${name}.sh db:reset --env=dev`),
    },
    'exact command': {
      subject: { command: [name, 'reset', 'a.b'], exact: true },
      stops: each(command, `${name} reset a.b`, `true && ${name} reset a.b`),
      spares: each(command, `${name} reset a.b c`, `${name} reset a-b`),
    },
    ...pathForms(name, 'read', read),
    ...pathForms(name, 'edit', edit),
    'mcp tool': {
      subject: { mcp: `my-db:${name}.one` },
      stops: [mcp(`my-db:${name}.one`)],
      spares: [mcp(`my-db:${name}.one_more`)],
    },
    'mcp tool, on any server': {
      subject: { mcp: `*:${name}_all` },
      stops: each(mcp, `my-db:${name}_all`),
      spares: each(mcp, `my-db:${name}_all_but_one`),
    },
    'mcp pattern': {
      subject: { mcp: `my-db:${name}_any_*` },
      stops: [mcp(`my-db:${name}_any_thing`)],
      spares: [mcp(`my-db:${name}_anyhow`)],
    },
    'mcp server': {
      subject: { mcp: `${name}:*` },
      stops: [mcp(`${name}:first`), mcp(`${name}:second`)],
      spares: [mcp(`${name}2:first`)],
    },
  };
}

const CASES = withEachEffect(formsFor);

/** These leave nothing to spare, so they cannot share a project with the others. */
const CATCH_ALLS = [
  {
    effect: 'deny',
    form: 'read, of everything',
    subject: { read: ['**'] },
    stops: each(read, 'a.txt', 'b/.c'),
    spares: [],
  },
  {
    effect: 'deny',
    form: 'mcp server, every one',
    subject: { mcp: '*:*' },
    stops: each(mcp, 'db:get'),
    spares: each(command, 'true'),
  },
];

export const scenarios = [
  ruleScenario('native rules', CASES, false),
  ruleScenario('native rules that catch everything', CATCH_ALLS, false),
  ruleScenario('guarded', CASES, true),
];
