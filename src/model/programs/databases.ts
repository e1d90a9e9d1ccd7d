import { rowOf, type Names, type NameTable } from '../../lib/collections/name-table.js';
import { allOf, readArguments, valuesOf, type Syntax } from './arguments.js';

/** A program that sends statements to a database. */
interface Client extends Syntax {
  /** Options whose value is a statement. */
  statements?: Names;
  /** How many operands come before those that are statements. Absent when none is one. */
  skips?: number;
  /** Each line is a statement, as are the operands together, and none holds comments. */
  byLine?: boolean;
}

const CLIENTS: NameTable<Client> = {
  'psql usql': { statements: '-c --command', valued: '-h -p -U -d -f -v -o -F -P' },
  'mysql mariadb mycli': {
    statements: '-e --execute --init-command',
    valued: '-h -u -P -D -S',
    attached: '-p',
  },
  'sqlite3 duckdb': { statements: '-cmd -c -s', wholeWords: true, skips: 1 },
  sqlcmd: { statements: '-Q -q --query', valued: '-S -U -P -d -i' },
  'clickhouse-client clickhouse snowsql': { statements: '-q --query' },
  'cockroach cqlsh': { statements: '-e --execute' },
  'mongosh mongo': { statements: '--eval' },
  'redis-cli valkey-cli': {
    valued: '-h -p -a -n -u -s -r -i --user --pass --cacert --cert --key --pattern',
    stops: true,
    byLine: true,
  },
};

/** Strings and comments, and the lines with which psql and sqlite3 are steered. */
const NOT_A_STATEMENT =
  /'(?:[^'\\]|\\[^])*'?|"[^"\n]*"?|--[^\n]*|\/\*[^]*?(?:\*\/|$)|^[ \t]*(?:\\|\.[a-z]+(?=\s)|go[ \t]*$)[^\n]*/gim;

/**
 * The texts that a program is given. Of a database client they are the statements that it would
 * run, since what a string or a comment mentions is only data.
 */
export function textsGiven(program: string, args: string[], input = ''): string[] {
  const client = rowOf(CLIENTS, program);
  if (!client) return [...args, input];

  const given = readArguments(args, { ...client, valued: allOf(client.valued, client.statements) });
  if (client.byLine) return [given.operands.join(' '), ...input.split('\n')];
  const operands = given.operands.slice(client.skips ?? Infinity);
  return [...valuesOf(given, client.statements), ...operands, input].map((text) =>
    text.replace(NOT_A_STATEMENT, standIn),
  );
}

function standIn(text: string): string {
  // Double quotes hold a name, except in MySQL, where they may hold a sentence.
  if (/^"\S*$/.test(text)) return text;
  if (/^['"]/.test(text)) return ' string ';
  return /^[-/]/.test(text) ? ' ' : ';';
}
