import { parsePathPattern } from '../../model/path-pattern.js';
import type { Subject } from '../../model/subject.js';
import { documentedPredictor, globPattern } from '../common/prediction/patterns.js';
import type { CompiledRule, RuleDialect } from '../common/rules/dialect.js';
import { NO_MODIFIERS } from '../common/rules/modifiers.js';
import { globSubject, nearPattern } from '../common/rules/native-subject.js';
import { declining, withoutRules } from '../common/rules/none.js';
import { nativeRule, rulesInList, type WrittenRule } from '../common/rules/reading.js';
import { enforcedBy } from '../common/rules/support.js';
import { unsupported, type Unsupported } from '../common/unsupported.js';
import { effectiveValue, type HarnessFiles } from '../config-file.js';
import { SETTINGS } from './files.js';

/** A project's list adds to Zed's own, so `.env*` and keys stay private whatever is written here. */
const PRIVATE_FILES = { file: SETTINGS, path: ['private_files'] };

const NO_RULES = unsupported("Zed reads tool permissions from the user's settings only.");

/** As release 1.0.0 had it. */
export const noRules = withoutRules(NO_RULES);

export const rules: RuleDialect = {
  parse: (files) =>
    privateFiles(files).map((rule) =>
      nativeRule(
        rule,
        ({ spelling }) => ({
          subject: globSubject('read', spelling),
          near: nearPattern('read', spelling),
        }),
        ({ spelling }) => [meaningOf(spelling)],
      ),
    ),

  spell: () => ({
    ...declining(NO_RULES),
    read: (subject, { effect }) => (effect === 'deny' ? madePrivate(subject) : NO_RULES),
  }),

  modifiers: NO_MODIFIERS,

  predict: (files, site) =>
    documentedPredictor(
      effectiveValue(files, SETTINGS) === undefined ? [] : privateFiles(files),
      site,
      {
        // Zed tries a path and each folder above it.
        read: ({ spelling }) => [spelling, `${spelling}/**`].map(globPattern),
      },
    ),
};

function privateFiles(files: HarnessFiles): WrittenRule[] {
  return rulesInList(files, PRIVATE_FILES, 'deny');
}

function meaningOf(glob: string): string {
  return `private ${glob}`;
}

function madePrivate({ patterns }: Subject<'read'>): CompiledRule | Unsupported {
  const parsed = patterns.map(parsePathPattern);
  if (parsed.some(({ base }) => base !== 'project')) {
    return unsupported("A project's `private_files` cover only the files of that project.");
  }
  const globs = parsed.map(({ segments }) => segments.join('/').replace(/[[\]{}]/g, '[$&]'));
  return {
    support: enforcedBy(
      `private_files in ${SETTINGS}`,
      "It stops the read and search tools of Zed's own agent, in a trusted project. The terminal gets past it.",
      'Zed also keeps those files from collaborators.',
    ),
    entries: globs.map((value) => ({
      shape: 'item',
      ...PRIVATE_FILES,
      value,
      meanings: [meaningOf(value)],
    })),
  };
}
