import { isTable, pairsOf, valueAt, type Value } from '../../files/documents/value.js';
import { groupBy } from '../../lib/collections/group-by.js';
import type { AuxiliaryJudge } from '../config-file.js';
import { normalisePattern } from './patterns.js';

/**
 * Our auxiliary keys repeat a rule: within an agent, or after an ask. While the rule itself is
 * there, to take the repetition away loses nothing that anybody wrote.
 */
export function repetitionsIn(configs: string[]): AuxiliaryJudge {
  return (read) => {
    const stated = groupBy(
      configs.flatMap((file) => statementsIn(read(file))),
      (statement) => statement,
    );

    return ({ path, value, previous }) => {
      const isInAgent = path[0] === 'agent';
      const [table, tool = '', pattern = '*'] = isInAgent ? path.slice(2) : path;
      const isRepeatable = value === 'deny' || (value === 'ask' && isInAgent);
      if (table !== 'permission' || !tool.endsWith(' *') || !isRepeatable) return 'theirs';

      // Outside an agent, the repetition is itself one of the statements.
      const count = stated.get(statementOf(pattern, value))?.length ?? 0;
      return count > (isInAgent ? 0 : 1) && previous === undefined ? 'ours' : 'unsure';
    };
  };
}

function statementsIn(config: Value | undefined): string[] {
  const permission = valueAt(config, ['permission']);
  const tools = isTable(permission) ? Object.values(permission) : [permission];
  const switches = pairsOf(valueAt(config, ['tools'])).map(([, isOn]) => (isOn ? 'allow' : 'deny'));
  return [...tools, ...switches].flatMap((stated) =>
    isTable(stated)
      ? pairsOf(stated).map(([pattern, effect]) => statementOf(pattern, effect))
      : statementOf('*', stated),
  );
}

function statementOf(pattern: string, effect: Value | undefined): string {
  return `${typeof effect === 'string' ? effect : ''} ${normalisePattern(pattern)}`;
}
