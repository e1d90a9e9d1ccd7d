/** A pull request controls the source, so its size is bounded, far above any real policy's. */
export const LIMITS = {
  includeDepth: 16,
  files: 5_000,
  /** Each one searches the project. */
  patterns: 500,
  sharedPolicies: 100,
  rules: 50_000,
  servers: 10_000,
  wordsInCommand: 100,
  /** The product of one rule's alternatives: a harness may need an entry for each. */
  commandsInRule: 1_000,
  /** The commands, paths and tools that all rules name together. */
  subjects: 200_000,
  filesInSkill: 2_000,
  /** In all skills together. */
  skillFiles: 20_000,
  skillMebibytes: 128,
  problemsListed: 1_000,
} as const;
