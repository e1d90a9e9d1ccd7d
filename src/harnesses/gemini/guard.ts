import { firstCommand, portableCommand } from '../common/guard-lines.js';
import { gateEntry, HOOK_TIMEOUT, SEES_ALL, type GuardWiring } from '../common/guard.js';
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
    const line = { harness: 'gemini', mode };
    const command = portableCommand({ ...line, toRoot }, ['GEMINI_PROJECT_DIR']);
    const first = firstCommand({ ...line, root: `\${GEMINI_PROJECT_DIR:-.}/${toRoot}` });
    const hook = { name: HOOK_NAME, type: 'command', command, timeout: HOOK_TIMEOUT * 1000 };
    return [gateEntry(SETTINGS, 'BeforeTool', '.*', hook, first)];
  },

  sees: SEES_ALL,
  asks: true,
  caveats: ({ effect, subject }, hasNative) => [
    effect === 'ask' &&
      subject.kind === 'tool' &&
      subject.name === 'subagent' &&
      'It cannot ask before a subagent, so the guard refuses instead.',
    'Under `--acp`, as editors start Gemini CLI, hooks have no effect.',
    hasNative &&
      effect === 'ask' &&
      "The project's rule outranks a user's own deny of low priority.",
  ],
  windows: 'Untested. The hook runs in PowerShell too.',
};
