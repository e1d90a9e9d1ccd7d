// Names the part of a call that a rule is about, for a refusal and for the log. Any argument may be a
// credential, so only what is plainly something else is shown.
import { looksGenerated } from '../lib/tokens/generated.js';
import { CREDENTIAL_HINT } from '../files/secrets/names.js';
import { hasShape } from '../lib/tokens/shapes.js';
import { baseName, resolvePath, segmentsBelow } from '../lib/portable-path.js';
import type { RunAction, Site } from '../model/meaning/actions.js';
import type { Deed } from './judge.js';
import type { GuardRule, Match } from './model.js';

const LEFT_OUT = '…';
const MAX_WORDS = 12;
const MAX_NAME = 60;

const OPTION = /^(?:--[a-z][a-z-]{0,30}|-[A-Z][a-z]+(?:[A-Z][a-z]+)?|-[a-z]{1,2}|-[A-Z])(?==|$)/;
const PLAIN_WORD = /^(?:[a-z][a-z-]{0,15}|[~.]{0,2}(?:\/[a-z._-]{0,20}){1,6}|\.{1,2})$/;
const ADDRESS =
  /^([a-z]+:\/\/)?(?:.*@)?([a-z\d.-]+)(:\d{1,5})?(?=[/?#]|$)((?:\/[a-z-]{1,15}(?=[/?#]|$)){0,2})(.*)$/s;

/** The agent wrote the call, and may see its plain words. The log lasts, and any word may be a password. */
export type Reader = 'agent' | 'log';

/** Such as "reading .env" or "`git push -f`". `deeds` are all that the call comes down to. */
export function partOf(
  { action, call, rule }: Match,
  deeds: Deed[],
  site: Site,
  reader: Reader,
): string {
  switch (action.kind) {
    case 'run':
      return commandOf(action, rule, reader);
    case 'read':
    case 'edit': {
      const path = resolvePath('/', action.path);
      const names = (segmentsBelow(site.root, path)?.join('/') || path).split('/');
      return `${action.kind === 'read' ? 'reading' : 'changing'} ${names.map(shownName).join('/')}`;
    }
    case 'fetch': {
      const upTo = deeds.findIndex((deed) => deed.action === action);
      const run = deeds
        .slice(0, upTo)
        .findLast((deed) => deed.call === call && deed.action.kind === 'run')?.action;
      const by = run?.kind === 'run' ? ` with ${commandOf(run, rule, reader)}` : '';
      return `fetching from ${shownHost(action.host)}${by}`;
    }
    case 'mcp':
      return `the tool ${shownName(action.server)}:${shownName(action.tool)}`;
    case 'tool':
      return `the tool ${action.name}`;
  }
}

/** The name of a file, a tool or a field. */
export function shownName(name: string): string {
  const isOdd = name.length > MAX_NAME || /[\p{C}=]/u.test(name);
  return isOdd || hasShape(name) || looksGenerated(name) ? LEFT_OUT : name;
}

function shownHost(host: string): string {
  return host.split('.').map(shownName).join('.');
}

function commandOf(
  { words: [program = '', ...args] }: RunAction,
  { subject }: GuardRule,
  reader: Reader,
): string {
  const stated = subject.kind === 'command' ? subject.words.flat() : [];
  let followsHint = /echo|printf|login/.test(program) || CREDENTIAL_HINT.test(baseName(program));
  const shown = args.slice(0, MAX_WORDS).map((word, at) => {
    const mayBeValue =
      followsHint ||
      (reader === 'log' && !word.includes('/')) ||
      args[at - 1]?.startsWith('-') === true;
    followsHint ||= word === 'login' || CREDENTIAL_HINT.test(word);
    return stated.includes(word) ? word : shownArgument(word, mayBeValue);
  });
  const all = [
    shownName(baseName(program)),
    ...shown,
    ...(args.length > MAX_WORDS ? [LEFT_OUT] : []),
  ];
  return `\`${all.filter((word, at) => word !== LEFT_OUT || all[at - 1] !== LEFT_OUT).join(' ')}\``;
}

function shownArgument(word: string, mayBeValue: boolean): string {
  const [option] = OPTION.exec(word) ?? [];
  if (option) return option === word ? word : `${option}=${LEFT_OUT}`;

  const [, scheme = '', host = '', port = '', path = '', rest] =
    ADDRESS.exec(word.slice(0, 2000)) ?? [];
  if (scheme || host === 'localhost') {
    return `${scheme}${shownHost(host)}${port}${path}${rest && rest !== '/' ? LEFT_OUT : rest}`;
  }
  return !mayBeValue && PLAIN_WORD.test(word) ? word : LEFT_OUT;
}
