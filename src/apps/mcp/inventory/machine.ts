import { readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Format } from '../../../files/documents/model.js';
import { parseDocument } from '../../../files/documents/parse.js';
import type { Value } from '../../../files/documents/value.js';
import { findGitRoot } from '../../../files/workspace/git.js';
import { decodeText } from '../../../files/workspace/text.js';
import type { Machine } from '../../../harnesses/common/machine.js';
import type { ListOptions } from './model.js';

export interface OpenMachine extends Machine {
  read(file: string, format: Format): Value | undefined;
}

/** Each file is read once, and so is reported at most once. */
export function openMachine(options: ListOptions): OpenMachine {
  const { cwd = '.', env = process.env, platform = process.platform } = options;
  const home = options.home ?? (env[platform === 'win32' ? 'USERPROFILE' : 'HOME'] || homedir());
  const project = realpathSync(cwd);
  const values = new Map<string, Value | undefined>();

  const read = (file: string, format: Format): Value | undefined => {
    if (!values.has(file)) {
      const { value, reason } = readValue(file, format);
      if (reason) options.onUnreadable?.({ file, reason });
      values.set(file, value);
    }
    return values.get(file);
  };

  return {
    home: resolve(home),
    env,
    platform,
    project,
    projectNames: [resolve(cwd), project, findGitRoot(project) ?? project],
    read,
    readJson: (file) => read(file, 'json'),
  };
}

function readValue(file: string, format: Format): { value?: Value; reason?: string } {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === 'ENOENT' || code === 'ENOTDIR'
      ? {}
      : { reason: `It cannot be read (${code}).` };
  }

  const text = decodeText(bytes);
  if (text === undefined) return { reason: 'It is not UTF-8 text.' };
  const { document, fault } = parseDocument(format, text);
  if (document) return { value: document.value };
  return { reason: `Line ${fault.position.line}: ${fault.message}` };
}
