import type { NameTable } from '../../lib/collections/name-table.js';
import { baseName } from '../../lib/portable-path.js';
import { allOf, hasOption, readArguments, valuesOf } from '../../model/programs/arguments.js';
import { edits, fetches, reads, type ProgramReader } from './step.js';

const CURL_DATA =
  '-d --data --data-binary --data-ascii --data-urlencode --json -F --form -H --header';
const CURL_INPUTS = '-T --upload-file -K --config';
const CURL_OUTPUTS = '-o --output --output-dir -D --dump-header -c --cookie-jar';
const WGET_INPUTS = '--post-file --body-file -i --input-file';
const WGET_OUTPUTS = '-O --output-document -o --output-file -P --directory-prefix';

/** The other options that take a value, which would otherwise be taken for an address. */
const CURL_OTHERS = `-X --request -u --user -A --user-agent -e --referer -b --cookie -w --write-out -m
  --max-time -x --proxy -U --proxy-user --data-raw --form-string --url --url-query -r --range -C
  --continue-at -E --cert --key --cacert --capath --connect-timeout --retry --retry-delay
  --retry-max-time --max-redirs --max-filesize --limit-rate --resolve --connect-to --interface
  --unix-socket --noproxy --proto --proto-redir --oauth2-bearer --aws-sigv4 --netrc-file --stderr
  --trace --trace-ascii -z --time-cond -y -Y --speed-time --speed-limit --variable --tls-max`;
const WGET_OTHERS = `-U --user-agent -e --execute -t --tries -T --timeout -w --wait -l --level -A
  --accept -R --reject -D --domains -a --append-output -Q --header --method --post-data --body-data
  --user --password --referer --ca-certificate --load-cookies --save-cookies --limit-rate`;

/** Programs that reach a host, to send a file there or to save one. */
export const TRANSFERS: NameTable<ProgramReader> = {
  curl: (args) => {
    const given = readArguments(args, {
      valued: allOf(CURL_DATA, CURL_INPUTS, CURL_OUTPUTS, CURL_OTHERS),
    });
    const sent = valuesOf(given, CURL_DATA).flatMap(
      (value) => /^(?:[\w-]+=)?[@<]([^;]+)/.exec(value)?.slice(1) ?? [],
    );
    const fetched = given.operands.flatMap((url) => /^file:\/\/(.+)/.exec(url)?.slice(1) ?? []);
    return [
      ...fetches([...given.operands.filter(isAddress), ...valuesOf(given, '--url')]),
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
    const given = readArguments(args, { valued: allOf(WGET_INPUTS, WGET_OUTPUTS, WGET_OTHERS) });
    return [
      ...fetches(given.operands.filter(isAddress)),
      ...reads(valuesOf(given, WGET_INPUTS)),
      ...edits(valuesOf(given, WGET_OUTPUTS), 'contents'),
      ...edits(hasOption(given, `${WGET_OUTPUTS} --spider`) ? [] : given.operands.map(baseName)),
    ];
  },

  'http https xh xhs httpie curlie': (args) => {
    const valued = '-a --auth -A --auth-type -o --output -p --print --session --timeout --verify';
    const given = readArguments(args, { valued });
    const [address = '', ...items] = given.operands.filter((word) => !/^[A-Z]+$/.test(word));
    const sent = items.flatMap((item) => /^[\w-]*:?=?@(.+)/.exec(item)?.slice(1) ?? []);
    return [
      // `:3000/health` is short for this machine.
      ...fetches([address.replace(/^(?=:(?!\/\/))/, 'localhost')]),
      ...reads(sent),
      ...edits(valuesOf(given, '-o --output')),
    ];
  },

  'aria2c axel wget2 lynx w3m links elinks lwp-request': (args) =>
    fetches(args.filter((word) => /^[a-z]+:\/\//i.test(word))),
};

/** The value of an option that no table lists, such as `30`, is no address. */
function isAddress(word: string): boolean {
  return /[.:\0]|^localhost\b/i.test(word) && !/^[./]|^\d+\.\d+$/.test(word);
}
