import {
  gateEntry,
  HOOK_TIMEOUT,
  SEES_ALL,
  shellCommand,
  type GuardWiring,
} from '../common/guard.js';
import { OUR_POLICY, SETTINGS } from './files.js';
import { adapter } from './guard-adapter.js';
import { mask } from './mask.js';

export const HOOK_NAME = 'checkrein-guard';

export const guard: GuardWiring = {
  adapter,
  mask,
  file: SETTINGS,
  protects: [OUR_POLICY],

  register({ mode, toRoot }) {
    // Gemini CLI pastes a bare $GEMINI_PROJECT_DIR in with quotes of its own, which breaks a path
    // that has a space. The hook starts in the project, so the fallback is the same folder.
    const command = shellCommand({
      harness: 'gemini',
      root: `\${GEMINI_PROJECT_DIR:-.}/${toRoot}`,
      mode,
    });
    const hook = { name: HOOK_NAME, type: 'command', command, timeout: HOOK_TIMEOUT * 1000 };
    return [gateEntry(SETTINGS, 'BeforeTool', '.*', hook)];
  },

  sees: SEES_ALL,
  asks: true,
  caveats: ({ effect, subject }, hasNative) => [
    effect === 'ask' &&
      subject.kind === 'tool' &&
      subject.name === 'subagent' &&
      'It cannot ask before a subagent, so the guard refuses instead.',
    'Under `--acp`, as editors start Gemini CLI, hooks have no effect.',
    hasNative && effect === 'ask' && "The native rule outranks a user's own deny of low priority.",
  ],
  windows:
    'Untested. It has no Windows form and starts hooks in PowerShell, so expect only the native rules to hold.',
};
