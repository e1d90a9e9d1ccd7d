import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { decodeText } from '../../../files/workspace/text.js';
import { variableValue } from '../child/environment.js';
import type { Binding } from '../../../model/contract.js';

export interface Secrets {
  /** By name. The environment wins over the file. */
  values: Map<string, string>;
  missing: string[];
  /** What to redact: also a value in the file that the environment overrides. */
  sensitive: string[];
  /** Why `secrets_from` gave nothing, to follow the file's name. */
  fileFault?: string;
}

/** Read afresh for each request, so that a value added to the file needs no restart. */
export function loadSecrets({ terms, directory, env }: Binding): Secrets {
  const file: SecretsFile = terms.secretsFrom
    ? readSecretsFile(join(directory, terms.secretsFrom))
    : {};
  const secrets: Secrets = { values: new Map(), missing: [], sensitive: [], fileFault: file.fault };

  for (const name of terms.secrets) {
    const [passed, stored] = [env, file.variables ?? {}]
      .map((source) => variableValue(source, name))
      .map((value) => (value === undefined || isPlaceholder(value, name) ? undefined : value));
    secrets.sensitive.push(...[passed, stored].filter((value) => value !== undefined));

    const value =
      stored !== undefined && passed === expandedTwice(stored) ? stored : (passed ?? stored);
    if (value === undefined) secrets.missing.push(name);
    else secrets.values.set(name, value);
  }
  return secrets;
}

/** Several harnesses hand over the reference itself when its variable is unset. */
function isPlaceholder(value: string, name: string): boolean {
  return [`\${${name}}`, `\${env:${name}}`, `{env:${name}}`].includes(value);
}

/** What Gemini CLI passes on after loading `.env` itself: it takes `pa$word` to name a variable. */
function expandedTwice(value: string): string {
  return value.replace(/\$[A-Za-z_]\w*/g, '');
}

interface SecretsFile {
  variables?: Record<string, string>;
  fault?: string;
}

function readSecretsFile(path: string): SecretsFile {
  try {
    const text = decodeText(readFileSync(path));
    return text === undefined ? { fault: 'is not UTF-8 text' } : { variables: parse(text) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return { fault: code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})` };
  }
}

/** What a person has to do about the missing secrets. */
export function missingSecretsAdvice({ terms }: Binding, { missing, fileFault }: Secrets): string {
  const names = missing.join(', ');
  const inEnvironment = `export ${names} in the shell that starts the agent, and restart the agent`;
  if (terms.secretsFrom === undefined) return `Ask the user to ${inEnvironment}.`;

  const fault = fileFault ? `${terms.secretsFrom} ${fileFault}. ` : '';
  return `${fault}Ask the user to add ${names} to ${terms.secretsFrom}, or to ${inEnvironment}.`;
}
