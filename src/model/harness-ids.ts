export const HARNESS_IDS = [
  'claude',
  'codex',
  'cursor',
  'opencode',
  'gemini',
  'copilot',
  'vscode',
  'zed',
  'devin',
  'open-agents',
] as const;

export type HarnessId = (typeof HARNESS_IDS)[number];

const ALIASES: [string, HarnessId][] = [
  ['claude-code', 'claude'],
  ['gemini-cli', 'gemini'],
  ['copilot-cli', 'copilot'],
  ['devin-desktop', 'devin'],
  ['windsurf', 'devin'],
];

/** Every name that a source may use for a harness, with the id that it stands for. */
export const HARNESS_NAMES: ReadonlyMap<string, HarnessId> = new Map([
  ...HARNESS_IDS.map((id): [string, HarnessId] => [id, id]),
  ...ALIASES,
]);
