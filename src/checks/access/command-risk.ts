import type { Rating } from '../../harnesses/common/access/model.js';
import {
  isAmong,
  keyOf,
  namesIn,
  rowOf,
  type NameTable,
} from '../../lib/collections/name-table.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { quoted } from '../../lib/text/quoted.js';
import { byRisk, type Risk } from '../../model/access.js';
import { programName } from '../../model/programs/name.js';

/** Programs that run whatever code they are given, with the name of their language. */
export const INTERPRETERS: NameTable<string> = {
  'sh bash zsh dash ksh fish eval source . cmd': 'shell',
  'pwsh powershell iex invoke-expression': 'PowerShell',
  'node tsx ts-node deno bun': 'Node',
  'python ipython pypy': 'Python',
  'ruby irb': 'Ruby',
  perl: 'Perl',
  php: 'PHP',
  'lua luajit': 'Lua',
  'java jshell groovy': 'Java',
  'r rscript': 'R',
  osascript: 'AppleScript',
};

/** They run the command that follows. */
const RUNNERS = `env xargs exec command time timeout nice nohup watch parallel busybox uv_run poetry_run
  pipenv_run pdm_run conda_run bundle_exec mise_exec mise_x direnv_exec pnpm_exec yarn_exec go_run
  deno_run bun_run`;
/** They fetch the package that follows, and run it. */
const FETCHERS = 'npx bunx pnpx uvx npm_exec npm_x pnpm_dlx yarn_dlx bun_x pipx_run';
const PROJECT_TOOLS = `tsc eslint prettier biome oxlint jest vitest mocha playwright cypress stylelint
  markdownlint markdownlint-cli2 next vite turbo nx prisma ruff black mypy pytest pyright knip`;

const SENDS = `curl wget http https xh nc ncat netcat socat ssh scp sftp rsync rclone gsutil ftp telnet
  invoke-webrequest invoke-restmethod iwr irm`;
const PRIVILEGED = 'sudo doas su pkexec';
const INSTALLS =
  /^(?:npm|pnpm|yarn|bun|pip|uv(?: pip)?|pipx|gem|cargo|go|brew|apt(?:-get)?) (?:i|install|add|get)\b/;

/** Programs, and their subcommands, that are a risk when any arguments may follow. */
const WHEN_OPEN: NameTable<Risk> = {
  [`git npm pnpm yarn pip pipx uv poetry cargo go gem bundle dotnet mise gh docker podman kubectl helm
    aws gcloud az terraform tofu pulumi claude codex gemini copilot opencode crontab vim nvim emacs openssl aws_s3
    git_-c gh_api gh_auth docker_run docker_exec podman_run kubectl_exec`]: 'high',
  [`make just task find awk sed psql mysql sqlite3 mongosh redis-cli npm_run pnpm_run yarn_run
    docker_compose git_config git_reset git_remote gh_pr gh_issue gh_repo gh_release gh_workflow gh_secret`]:
    'medium',
};

const PUBLISHES =
  /^(?:\S+ (?:npm )?(?:un)?publish|twine upload|(?:gem|docker) push|gh auth token|gh secret set|gh gist create|aws s3 (?:cp|sync|mv))\b/;
const DESTROYS = 'rm rmdir del remove-item shred dd mkfs chmod chown kill killall pkill printenv';
const CHANGES_SHARED_STATE =
  /^git (?:push|clean|reset --hard|filter-\w+)|^gh (?:pr merge|release create|workflow run)|^(?!git |echo |grep |rg )\S.*(?<!test)[ :](?:deploy|destroy|delete|apply|drop|publish|terminate[\w-]*|rm)(?![\w./-])/;

export const CREDENTIAL_PATH =
  /(?:^|[/ ])\.env(?![\w.]*\.(?:example|sample|template))(?![a-z])|\.(?:ssh|aws|gnupg|kube|netrc|npmrc|pem)\b|\bid_(?:rsa|ed25519)|(?:^|\/)(?:secrets?|credentials)\b/;

/** How much it gives away to let the commands of a pattern run unasked. */
export function commandRating(pattern: string): Rating {
  const plainly = `run ${quoted(pattern.replace(/ \*$/, ''))}`;
  const [worst] = pattern
    .split(/ ?(?:&&|\|\|?|;) ?/)
    .filter((part) => part !== '')
    .map((part) => rated(part.split(' ')))
    .sort(byRisk);
  const { risk = 'low', may } = worst ?? {};
  const isOpen = risk === 'high' && pattern.endsWith(' *');
  return { risk, may: may ?? (isOpen ? `${plainly} with any arguments` : plainly) };
}

type Verdict = { risk: Risk; may?: string };

function rated(all: string[]): Verdict {
  const start = all.findIndex((word) => !/^\w+=[^*]*$/.test(word));
  const isOpen = all.at(-1)?.endsWith('*') ?? false;
  const [first = '', ...args] = all
    .slice(Math.max(start, 0))
    .join(' ')
    .replace(/ ?\*$/, '')
    .split(' ');
  if (first === '' || first.includes('*')) {
    return all.join(' ') === '*' ? { risk: 'high', may: 'run any command' } : leadingStar(all);
  }

  // With no space before its star, a name is also the start of other names.
  const isNameCut = args.length === 0 && isOpen && all.at(-1) !== '*';
  if (isNameCut && !isRisky(programName(first)) && fitsRisky(`${first}*`)) return { risk: 'high' };

  const program = programName(first);
  const text = [program, ...args].join(' ');
  if (args.length === 1 && /^(?:--version|--help|-V|version)$/.test(args[0] ?? '')) {
    return { risk: 'low' };
  }
  if (isAmong(program, PRIVILEGED) || PUBLISHES.test(text)) return { risk: 'high' };
  if (CREDENTIAL_PATH.test(args.join(' '))) return { risk: 'high' };

  const named = `${program}_${args[0]}`;
  for (const [name, rest] of [[named, args.slice(1)] as const, [program, args] as const]) {
    if (isAmong(name, RUNNERS) || isAmong(name, FETCHERS)) return ratedRunner(name, rest, isOpen);
  }
  const language = rowOf(INTERPRETERS, program);
  if (language && !INSTALLS.test(text)) return ratedInterpreter(language, args, isOpen);
  if (isAmong(program, SENDS)) {
    const isLocal = /(?:^|[ /])(?:localhost|127\.0\.0\.1)(?![\w.-])/.test(text);
    return {
      risk:
        isOpen || text.includes('*') ? (isLocal ? 'medium' : 'high') : isLocal ? 'low' : 'medium',
    };
  }

  const operands = args.filter((word) => !word.startsWith('-') && word !== '*');
  if (INSTALLS.test(text)) {
    const namesPackage =
      !/ -[re]\b/.test(text) && !/^(?:i|install|add|get)$/.test(operands.at(-1) ?? '');
    return { risk: isOpen ? 'high' : namesPackage ? 'medium' : 'low' };
  }
  const asOpen = args.length === 0 ? program : args.length === 1 ? named : '';
  const whenOpen = isOpen ? rowOf(WHEN_OPEN, asOpen) : undefined;
  if (whenOpen) return { risk: whenOpen, may: `run any ${quoted(text)} command` };
  const isDestructive =
    isAmong(program, DESTROYS) ||
    /^(?:deploy|release|publish)\b/.test(program) ||
    CHANGES_SHARED_STATE.test(text);
  return { risk: isDestructive ? 'medium' : 'low' };
}

/** A star in the program's name lets every program that fits it run. */
function leadingStar(words: string[]): Verdict {
  const [program = ''] = words;
  return { risk: program.includes('=') || fitsRisky(program) ? 'high' : 'medium' };
}

/** The programs that can do nearly anything when any arguments may follow. */
const RISKY = [
  ...Object.keys(INTERPRETERS),
  ...Object.keys(WHEN_OPEN).filter((names) => WHEN_OPEN[names] === 'high'),
  RUNNERS,
  FETCHERS,
  SENDS,
  PRIVILEGED,
]
  .flatMap(namesIn)
  .filter((name) => !name.includes('_'));

const isRisky = (program: string): boolean => RISKY.includes(program);

function fitsRisky(pattern: string): boolean {
  const folder = /^\/(?:\w+\/)*s?bin\//.exec(pattern)?.[0];
  const folders = folder ? [folder] : pattern.startsWith('/') ? ['/bin/', '/usr/bin/'] : [''];
  return folders.some((start) => RISKY.some((name) => matchesWildcard(pattern, start + name)));
}

function ratedRunner(name: string, args: string[], isOpen: boolean): Verdict {
  const start = args.findIndex((word) => !/^(?:-|\d+[smh]?$|\w+=)/.test(word));
  if (start < 0) {
    if (!isOpen) return { risk: name === 'env' ? 'medium' : 'low' };
    const what = isAmong(name, FETCHERS) ? 'any package' : 'any program';
    return { risk: 'high', may: `run ${what} through ${quoted(name.replace('_', ' '))}` };
  }
  const { risk } = rated([...args.slice(start), ...(isOpen ? ['*'] : [])]);
  const program = args[start]?.replace(/(?<=.)@.*/, '') ?? '';
  const isStranger =
    isAmong(name, FETCHERS) && !isAmong(program, PROJECT_TOOLS) && !keyOf(INTERPRETERS, program);
  return { risk: risk === 'low' && isStranger ? 'medium' : risk };
}

function ratedInterpreter(language: string, args: string[], isOpen: boolean): Verdict {
  const script = args.find((word) => !word.startsWith('-'));
  const isInline = args.some((word) =>
    /^(?:-l?c|-[epr]|--eval|--print|-command|eval)$/i.test(word),
  );
  if (args.includes('--test')) return { risk: 'low' };
  if (script === undefined || script === '*' || script === 'eval') {
    return isOpen || args.length === 0
      ? { risk: 'high', may: `run any ${language} program` }
      : { risk: 'low' };
  }
  if (isInline) return { risk: isOpen || args.join().includes('*') ? 'high' : 'medium' };
  if (args[0] === '-m') return rated([...args.slice(1), ...(isOpen ? ['*'] : [])]);
  // The agent can write a script of its own into a folder.
  return { risk: /\*|\/$/.test(script) ? 'medium' : 'low' };
}
