import { looksGenerated } from '../../lib/tokens/generated.js';
import { MASK, maskText, type Masker } from '../../files/secrets/mask.js';
import { clipped, oneLine } from '../../lib/output/safe-text.js';
import { quoted } from '../../lib/text/quoted.js';

const LONGEST_VALUE = 200;

/** Stricter than a finding's masking: whatever only might be a credential goes too. */
export function scrubbedValue(text: string, mask: Masker = maskText): string {
  const bare = mask(text)
    .replace(/(:\/\/)[^\s/]*@/g, `$1${MASK}@`)
    .replace(/(:\/\/[^\s?#]{1,500}[?#])[^\s"']+/g, `$1${MASK}`)
    .replace(/((?:^| )(?:-u|--user)[ =]["']?[^\s:]{1,100}:)[^\s"']+/g, `$1${MASK}`)
    // A host's name is what a reviewer needs most, however it looks.
    .replace(/:\/\/[\w.-]+|[\w+-]{10,}/g, (word) =>
      !word.startsWith(':') && looksGenerated(word) ? MASK : word,
    );
  return clipped(oneLine(bare), LONGEST_VALUE);
}

/** A sentence in which every value stands between backticks. */
export function scrubbed(sentence: string, mask?: Masker): string {
  return sentence.replace(/`([^`]+)`/g, (_, text: string) => quoted(scrubbedValue(text, mask)));
}
