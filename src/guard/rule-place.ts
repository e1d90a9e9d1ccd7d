import { POLICY_FILE } from '../model/policy.js';
import { GUARD_FOLDER } from './rules-file.js';
import { statedValues } from '../model/subject.js';
import type { GuardRule } from './model.js';

export function isOfPreset({ source }: GuardRule): boolean {
  return source?.startsWith(`${GUARD_FOLDER}/presets/`) === true;
}

/**
 * The rule's file, with its line where that can be told. The line is looked up for each refusal: in
 * the rules file it would go stale with every comment that somebody adds to the policy.
 */
export function placeOf(rule: GuardRule, read: (file: string) => string | undefined): string {
  const file = rule.source ?? POLICY_FILE;
  let line = 1;
  const tables = (read(file) ?? '').split(/^(?=[ \t]*\[\[?[a-z])/m).map((text) => {
    const start = line;
    line += text.split('\n').length - 1;
    return { start, text: text.replace(/^[ \t]*#.*/gm, '') };
  });

  const rules = tables.filter(({ text }) => /^\s*\[\[policy\.rules\]\]/.test(text));
  const holds = (text: string, value: string): boolean =>
    text.includes(JSON.stringify(value)) || text.includes(`'${value}'`);
  const idOf = (text: string): string | undefined => /^\s*id\s*=.*/m.exec(text)?.[0];
  const named = rules.filter(({ text }) => holds(idOf(text) ?? '', rule.name));
  const alike = rules.filter(
    ({ text }) =>
      !idOf(text) &&
      new RegExp(`^\\s*${rule.subject.kind}\\s*=`, 'm').test(text) &&
      [rule.effect, ...statedValues(rule.subject)].every((value) => holds(text, value)),
  );
  const [found, another] = named.length > 0 ? named : alike;
  return found && !another ? `${file}:${found.start}` : file;
}
