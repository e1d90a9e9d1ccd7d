import * as z from 'zod/mini';
import { isTable } from '../../files/documents/value.js';
import type { Template } from '../../model/policy.js';
import { parseTemplate, PORTABLE_REFERENCE } from '../../model/template.js';
import { readFields, type Form } from '../forms/fields.js';
import { refuse, type Objection, type SourceSpot } from '../forms/spot.js';
import { valueType, VARIABLE } from '../forms/value-types.js';

export const FROM_ENV = {
  noun: 'A reference',
  fields: {
    from_env: {
      ...VARIABLE,
      required: true,
      description: 'The environment variable that holds the value.',
      example: 'from_env = "GITHUB_TOKEN"',
    },
    format: {
      ...valueType(
        z.string().check(z.refine((format) => format.split('{}').length === 2)),
        'a string with exactly one `{}`, which stands for the value',
      ),
      description: 'Text around the value, which {} stands for.',
      example: 'format = "Bearer {}"',
    },
  },
} satisfies Form;

/** Tuff's `{ from_env, format }`. */
export function readFromEnv(spot: SourceSpot): Template | undefined {
  const { from_env: variable, format = '{}' } = readFields(spot, FROM_ENV) ?? {};
  if (variable === undefined) return undefined;

  const [before = '', after = ''] = format.split('{}');
  return [...parseTemplate(before), { variable }, ...parseTemplate(after)];
}

/** A string of checkrein's own files, where only the portable spelling is a reference. */
export function readTemplate(spot: SourceSpot, text: string): Template {
  refuse(spot, privateSyntaxRefusal(text));
  return parseTemplate(text);
}

/** The value of a variable or a header, in either form. */
export function readSetting(spot: SourceSpot): Template | undefined {
  const { value } = spot;
  if (isTable(value)) return readFromEnv(spot);
  if (typeof value !== 'string') {
    return refuse(spot, {
      message: 'This value must be a string, or a `{ from_env = "NAME" }` reference.',
      repair: 'Put it in quotes.',
    });
  }

  const bare = /^(?:\w+ )?(?:\$(?<unix>[A-Za-z_]\w*)|%(?<windows>[A-Z_]\w*)%)$/.exec(value)?.groups;
  if (!bare) return readTemplate(spot, value);
  return refuse(spot, {
    message: 'Most agents pass a variable with no braces on as it is written.',
    repair: portableSpelling(bare.unix ?? bare.windows),
  });
}

function privateSyntaxRefusal(text: string): Objection | undefined {
  const prefixed = /\{env:(?<variable>\w*)/.exec(text)?.groups;
  if (prefixed) {
    return {
      message: 'Only some agents understand `env:` in a reference.',
      repair: portableSpelling(prefixed.variable),
    };
  }
  if (/\$\{input:|\{file:/.test(text)) {
    return {
      message: 'Only one agent can take a value from `input:` or `file:`.',
      repair: `Keep the value in an environment variable. ${portableSpelling()}`,
    };
  }
  if (/\$\{(?:workspace(?:Folder|FolderBasename|Root)|userHome|pathSeparator)\}/.test(text)) {
    return {
      message: 'This is a variable of an editor, which other agents do not have.',
      repair: 'Write a path from the project root, such as `./tools`, or start it with `${HOME}`.',
    };
  }
  if (text.replace(PORTABLE_REFERENCE, ' ').includes('${')) {
    return {
      message: 'This `${` does not start a variable that checkrein can translate.',
      repair: 'Write `${NAME}` or `${NAME:-fallback}`. Move anything more into a script.',
    };
  }
  return undefined;
}

function portableSpelling(variable = ''): string {
  // A password may start with `$` too, so only a name in the usual style is repeated.
  const name = /^[A-Z][A-Z_]*\d?[A-Z_]*$/.test(variable.slice(0, 100)) ? variable : 'NAME';
  return `Write \`\${${name}}\`, which checkrein translates for each agent.`;
}
