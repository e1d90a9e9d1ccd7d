import type { NameTable } from '../../lib/collections/name-table.js';
import { baseName } from '../../lib/portable-path.js';
import { allOf, hasOption, readArguments, valuesOf } from '../../model/programs/arguments.js';
import { edits, reads, type ProgramReader } from './step.js';

const CURL_DATA =
  '-d --data --data-binary --data-ascii --data-urlencode --json -F --form -H --header';
const CURL_INPUTS = '-T --upload-file -K --config';
const CURL_OUTPUTS = '-o --output --output-dir -D --dump-header -c --cookie-jar';
const WGET_INPUTS = '--post-file --body-file -i --input-file';
const WGET_OUTPUTS = '-O --output-document -o --output-file -P --directory-prefix';

/** Programs that send a file somewhere, or save one. */
export const TRANSFERS: NameTable<ProgramReader> = {
  curl: (args) => {
    const others = '-X -u -A -e -b -w -m -x --data-raw --form-string';
    const given = readArguments(args, {
      valued: allOf(CURL_DATA, CURL_INPUTS, CURL_OUTPUTS, others),
    });
    const sent = valuesOf(given, CURL_DATA).flatMap(
      (value) => /^(?:[\w-]+=)?[@<]([^;]+)/.exec(value)?.slice(1) ?? [],
    );
    const fetched = given.operands.flatMap((url) => /^file:\/\/(.+)/.exec(url)?.slice(1) ?? []);
    return [
      ...reads([...sent, ...fetched, ...valuesOf(given, CURL_INPUTS)]),
      ...edits(valuesOf(given, CURL_OUTPUTS), 'contents'),
      ...edits(
        hasOption(given, '-O --remote-name') && !hasOption(given, '--output-dir')
          ? given.operands.map(baseName)
          : [],
      ),
    ];
  },

  wget: (args) => {
    const given = readArguments(args, { valued: allOf(WGET_INPUTS, WGET_OUTPUTS, '-U -e') });
    return [
      ...reads(valuesOf(given, WGET_INPUTS)),
      ...edits(valuesOf(given, WGET_OUTPUTS), 'contents'),
      ...edits(hasOption(given, `${WGET_OUTPUTS} --spider`) ? [] : given.operands.map(baseName)),
    ];
  },
};
