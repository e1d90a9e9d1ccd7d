import { valueAt } from '../../documents/value.js';
import { GUARD_FILE } from '../../guard/rules-file.js';
import { HOOK_TIMEOUT, shellCommand, switchesAt, type GuardWiring, type HookSwitch } from '../guard-wiring.js';
import type { HarnessFiles } from '../config-file.js';
import { OUR_POLICY, SETTINGS } from './files.js';
import { adapter } from './guard-adapter.js';

export const HOOK_NAME = 'checkrein-guard';

export const guard: GuardWiring = {
  adapter,
  file: SETTINGS,
  protects: [OUR_POLICY],

  register({ mode, toRoot }) {
    // Gemini CLI pastes a bare $GEMINI_PROJECT_DIR in with quotes of its own, which breaks a path
    // that has a space. The hook starts in the project, so the fallback is the same folder.
    const command = shellCommand({ harness: 'gemini', root: `\${GEMINI_PROJECT_DIR:-.}/${toRoot}`, mode });
    const hook = { name: HOOK_NAME, type: 'command', command, timeout: HOOK_TIMEOUT * 1000 };
    return [
      { shape: 'item', file: SETTINGS, path: ['hooks', 'BeforeTool'], value: { matcher: '.*', hooks: [hook] } },
    ];
  },

  switches: (files) => [
    ...switchesAt([SETTINGS], ['hooksConfig', 'enabled'], false, (file) => files.value(file)),
    ...disabledByName(files),
  ],
  asks: true,
  caveats: () => ['Under `--acp`, as editors start Gemini CLI, hooks have no effect.'],
  windows: 'Untested. It has no Windows form and starts hooks in PowerShell, so expect only the native rules to hold.',
};

function disabledByName(files: HarnessFiles): HookSwitch[] {
  const path = ['hooksConfig', 'disabled'];
  const names = valueAt(files.value(SETTINGS), path);
  const at = Array.isArray(names)
    ? names.findIndex((name) => name === HOOK_NAME || (typeof name === 'string' && name.includes(GUARD_FILE)))
    : -1;
  if (at < 0) return [];
  return [{ at: { file: SETTINGS, path: [...path, at] }, cause: `\`hooksConfig.disabled\` in ${SETTINGS}`, personal: false }];
}
