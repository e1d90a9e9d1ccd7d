import { pairsOf, valueAt } from '../../files/documents/value.js';
import type { Subject } from '../../model/policy.js';
import { commandSubject, globSubject } from '../common/rules/native-subject.js';
import type { HarnessFiles } from '../config-file.js';
import type { NativeRule } from '../harness.js';
import { EDITS_SETTING, SETTINGS, TERMINAL_SETTING } from './files.js';

export function written(files: HarnessFiles): NativeRule[] {
  // `false` withholds automatic approval, which makes it an ask.
  const asks = (setting: string, subjectOf: (key: string) => Subject | undefined): NativeRule[] =>
    pairsOf(valueAt(files.value(SETTINGS), [setting]))
      .filter(([, approves]) => approves === false)
      .map(([key]) => ({
        effect: 'ask',
        subject: subjectOf(key),
        spelling: key,
        at: { file: SETTINGS, path: [setting, key] },
      }));

  return [
    ...asks(TERMINAL_SETTING, (key) =>
      key.startsWith('/') ? undefined : commandSubject(key, false),
    ),
    ...asks(EDITS_SETTING, (key) => globSubject('edit', key)),
  ];
}
