import { listed } from '../lib/text/plural.js';
import type { Policy } from '../model/policy.js';
import { claude } from './claude/index.js';
import { codex } from './codex/index.js';
import { copilot } from './copilot/index.js';
import { cursor } from './cursor/index.js';
import { devin } from './devin/index.js';
import { gemini } from './gemini/index.js';
import type { Harness } from './harness.js';
import { HARNESS_IDS, type HarnessId } from '../model/harness-ids.js';
import { openAgents } from './open-agents/index.js';
import { opencode } from './opencode/index.js';
import { vscode } from './vscode/index.js';
import { zed } from './zed/index.js';

export const HARNESS: Readonly<Record<HarnessId, Harness>> = {
  claude,
  codex,
  cursor,
  opencode,
  gemini,
  copilot,
  vscode,
  zed,
  devin,
  'open-agents': openAgents,
};

export const HARNESSES: readonly Harness[] = HARNESS_IDS.map((id) => HARNESS[id]);

/** The agents as a person knows them, each once: "Claude Code and Codex". */
export function agentNames(ids: readonly HarnessId[], conjunction: 'and' | 'or' = 'and'): string {
  return listed(
    [...new Set(ids)].map((id) => HARNESS[id].name),
    conjunction,
  );
}

/** A harness as it was when this policy was last synced. */
export function harnessFor({ behindIn }: Policy, id: HarnessId): Harness {
  const harness = HARNESS[id];
  return behindIn?.includes(id) ? { ...harness, ...harness.gained?.before } : harness;
}
