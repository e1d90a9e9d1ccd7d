import { nativeRules, type NativeRule } from '../harnesses/common/rules/reading.js';
import { counted } from '../lib/text/plural.js';
import { someOf } from '../lib/text/wording.js';
import { commandRating } from './access/command-risk.js';
import type { Check } from './check.js';

/** Rating more than these would cost a notice more time and memory than the whole check. */
const MAX_RATED = 50_000;

export const accessBroad: Check = {
  severity: 'notice',
  since: '1.1.0',
  summary: 'With no policy: allow rules let agents run any code, or reach any host, unasked.',
  help: `Allow rules pile up, one approved prompt at a time. One for an interpreter or for \`curl\` lets an agent do nearly anything.

\`checkrein access\` lists all that each agent may do unasked, riskiest first. Remove what the project does not need.`,
  run({ mode, setups }) {
    if (mode !== 'audit') return [];
    const allows = setups
      .filter(({ active }) => active)
      .flatMap(nativeRules)
      .filter(({ effect, apart }) => effect === 'allow' && apart !== 'personal');
    if (allows.length > MAX_RATED) return [];
    const risky = allows.flatMap((rule) => riskyProgram(rule).map((name) => ({ name, rule })));
    const [first] = risky;
    if (!first) return [];
    return [
      {
        at: first.rule.at,
        message: `Agents may run ${someOf(risky.map(({ name }) => name))} without asking, in ways that can do nearly anything. The project has ${counted(allows.length, 'allow rule')}.`,
        repair: 'Run `checkrein access` to see what each agent may do, riskiest first.',
      },
    ];
  },
};

/** An allow of every command is `guardrail-disabled` already. */
function riskyProgram({ sense }: NativeRule): string[] {
  const { subject } = sense();
  if (subject?.kind !== 'command') return [];
  const words = subject.words.map(([word = '']) => word);
  const pattern = [...words, ...(subject.exact ? [] : ['*'])].join(' ');
  return commandRating(pattern).risk === 'high' ? words.slice(0, 1) : [];
}
