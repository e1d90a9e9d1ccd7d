import { HARNESS } from '../harnesses/registry.js';
import { groupBy } from '../lib/collections/group-by.js';
import { listed } from '../lib/text/plural.js';
import type { HarnessId } from '../model/harness-ids.js';
import type { Coverage } from '../model/report.js';

/** One sentence about what gets past the rules in one agent. */
export interface Remark {
  harness: HarnessId;
  sentence: string;
}

export function remarksOf(coverage: Coverage[]): Remark[] {
  const partial = coverage.filter(({ level, observed }) => level === 'partial' && !observed);
  const distinct = groupBy(partial, ({ harness, caveat }) => `${harness} ${caveat}`);
  return [...distinct.values()].flatMap(([{ harness, caveat }]) =>
    caveat.split(/(?<=\.) (?=[A-Z`])/).map((sentence) => ({ harness, sentence })),
  );
}

/** Each sentence once, after the agents that it is about. What holds for most of them comes first. */
export function caveatLines(remarks: Remark[], agentCount: number): string[] {
  const sentences = [...groupBy(remarks, ({ sentence }) => sentence)].map(([sentence, same]) => ({
    sentence,
    agents: [...new Set(same.map(({ harness }) => HARNESS[harness].name))],
  }));
  sentences.sort((one, other) => other.agents.length - one.agents.length);

  return [...groupBy(sentences, ({ agents }) => agents.join()).values()].map((same) => {
    const [{ agents }] = same;
    const who = agents.length === agentCount && agentCount > 1 ? 'Every agent' : listed(agents);
    return `${who}: ${same.map(({ sentence }) => sentence).join(' ')}`;
  });
}

export function agentCount(coverage: Coverage[]): number {
  return new Set(coverage.map(({ harness }) => harness)).size;
}
