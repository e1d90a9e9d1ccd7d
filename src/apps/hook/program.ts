// All of the guard but its entry. In the shipped guard, scripts/bundle.mjs puts this module behind
// `loadCached`, where it can import no more of Node than code-cache.ts lists.
import { GUARD_ADAPTERS } from '../../harnesses/guard-adapters.js';
import { decide } from '../../guard/decide.js';
import type { GuardRule } from '../../guard/model.js';
import { NO_FILES } from '../../model/meaning/actions.js';
import { credentialsAmong } from '../../files/secrets/credentials.js';
import { hiderOf } from '../../files/secrets/hider.js';
import { storedValues } from '../../files/secrets/stored-values.js';

export { maskOwnOutput, runMask } from './after-call.js';
export { failureTrap } from './failure-trap.js';
export { runHook } from './hook.js';

const SAMPLE_SCRIPT = `cd app && A=1 sh -c 'git -C . push origin main' | grep -v "$A" > out 2>&1
for f in a b; do sed -i s/a/b/ "$f"; done; git commit -m "$(cat <<'EOF'\ntext\nEOF\n)"`;

/** In pieces, since the guard is committed to projects whose scanners would take it for a real one. */
const SAMPLE_WORD = ['open', 'sesame'].join('-');
const SAMPLE_SETTINGS = `PORT=3000\nURL="db://app:${SAMPLE_WORD}@host"\nPASSWORD=${SAMPLE_WORD}`;

const SAMPLE_RULES: GuardRule[] = [
  {
    name: '',
    effect: 'deny',
    subject: { kind: 'command', words: [['git'], ['push']], exact: false },
  },
  {
    name: '',
    effect: 'deny',
    subject: { kind: 'command', words: [['git'], ['*'], ['-m']], exact: false, except: [['-h']] },
  },
  { name: '', effect: 'deny', subject: { kind: 'read', patterns: ['*.pem'] } },
  { name: '', effect: 'deny', subject: { kind: 'edit', patterns: ['//**'], outside: true } },
];

/** Runs the code that most calls need, so that the cache holds it whichever call came first. */
export function rehearse(): void {
  const rulebook = { rules: SAMPLE_RULES, protectedPaths: [], servers: [] };
  const site = { root: '/', cwd: '/', home: '/', files: NO_FILES };
  for (const adapter of GUARD_ADAPTERS) {
    decide([{ kind: 'command', script: SAMPLE_SCRIPT }], { adapter, rulebook, site });
  }
  const credentials = credentialsAmong(storedValues(SAMPLE_SETTINGS, '.env'));
  hiderOf(credentials).hide(SAMPLE_SETTINGS);
}
