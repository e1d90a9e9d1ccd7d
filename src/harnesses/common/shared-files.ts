// Files that belong to one harness, and that another loads as well.

export const CLAUDE_SETTINGS = '.claude/settings.json';
export const CLAUDE_LOCAL_SETTINGS = '.claude/settings.local.json';
export const VSCODE_HOOKS = '.github/hooks/checkrein-vscode.json';
export const GITHUB_GUARD_HOOKS = '.github/hooks/checkrein.json';
export const DEVIN_HOOKS = '.devin/hooks.v1.json';
