import type { Check } from './check.js';
import { guardrailDisabled } from './guardrail-disabled.js';
import { harnessesDisagree } from './harnesses-disagree.js';
import type { CheckId } from '../model/check-ids.js';
import { acceptStale } from './accept-stale.js';
import { accessBroad } from './access-broad.js';
import { accessWidened } from './access-widened.js';
import { configUnreadable } from './config-unreadable.js';
import { fileDrifted } from './file-drifted.js';
import { harnessUnlisted } from './harness-unlisted.js';
import { hookUnsupported } from './hook-unsupported.js';
import { instructionsUnread } from './instructions-unread.js';
import { lookupFailed } from './lookup-failed.js';
import { policyInvalid } from './policy-invalid.js';
import { policyRequired } from './policy-required.js';
import { policyWeakened } from './policy-weakened.js';
import { referenceUnexpanded } from './reference-unexpanded.js';
import { ruleDead } from './rule-dead.js';
import { ruleExampleFailed } from './rule-example-failed.js';
import { ruleMissing } from './rule-missing.js';
import { ruleOverridden } from './rule-overridden.js';
import { ruleStale } from './rule-stale.js';
import { ruleUnenforced } from './rule-unenforced.js';
import { ruleUnmatched } from './rule-unmatched.js';
import { secretCommitted } from './secret-committed.js';
import { secretLiteral } from './secret-literal.js';
import { secretsReadable } from './secrets-readable.js';
import { serverDiverged } from './server-diverged.js';
import { serverMissing } from './server-missing.js';
import { serverStale } from './server-stale.js';
import { serverUndeclared } from './server-undeclared.js';
import { serverUnhealthy } from './server-unhealthy.js';
import { serverUnpinned } from './server-unpinned.js';
import { serverUnsupported } from './server-unsupported.js';
import { skillPreapproves } from './skill-preapproves.js';
import { updateAvailable } from './update-available.js';

export const CHECKS: Readonly<Record<CheckId, Check>> = {
  'policy-invalid': policyInvalid,
  'config-unreadable': configUnreadable,
  'rule-missing': ruleMissing,
  'rule-stale': ruleStale,
  'rule-unenforced': ruleUnenforced,
  'rule-overridden': ruleOverridden,
  'rule-dead': ruleDead,
  'rule-unmatched': ruleUnmatched,
  'rule-example-failed': ruleExampleFailed,
  'server-missing': serverMissing,
  'server-stale': serverStale,
  'server-diverged': serverDiverged,
  'server-unsupported': serverUnsupported,
  'server-undeclared': serverUndeclared,
  'server-unhealthy': serverUnhealthy,
  'server-unpinned': serverUnpinned,
  'reference-unexpanded': referenceUnexpanded,
  'secret-committed': secretCommitted,
  'secret-literal': secretLiteral,
  'secrets-readable': secretsReadable,
  'guardrail-disabled': guardrailDisabled,
  'harnesses-disagree': harnessesDisagree,
  'harness-unlisted': harnessUnlisted,
  'access-widened': accessWidened,
  'access-broad': accessBroad,
  'policy-weakened': policyWeakened,
  'policy-required': policyRequired,
  'accept-stale': acceptStale,
  'hook-unsupported': hookUnsupported,
  'skill-preapproves': skillPreapproves,
  'instructions-unread': instructionsUnread,
  'file-drifted': fileDrifted,
  'update-available': updateAvailable,
  'lookup-failed': lookupFailed,
};
