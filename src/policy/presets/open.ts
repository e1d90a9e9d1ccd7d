import type { Problem } from '../../files/documents/model.js';
import { parseDocument } from '../../files/documents/parse.js';
import { readVendored } from '../../files/workspace/bundled.js';
import { decodeText } from '../../files/workspace/text.js';
import { presetFile, type PresetName } from '../../model/preset.js';
import type { Rule } from '../../model/rule.js';
import { within } from '../forms/spot.js';
import { readRules } from '../tables/rules.js';

/** Gives a project's copy of a preset, when that is an earlier release's and intact. */
export type EarlierCopies = (name: PresetName) => Uint8Array | undefined;

/** The rules of a preset, by default as this release ships it. */
export function rulesOfPreset(name: PresetName, content = readVendored(presetFile(name))): Rule[] {
  const problems: Problem[] = [];
  const { document } = parseDocument('toml', decodeText(content) ?? '');
  const file = { file: presetFile(name), path: [], value: document?.value, problems };
  const rules = readRules(within(file, 'policy'));
  // Only a release's own bytes get here, so this is a fault of checkrein.
  if (problems[0]) throw new Error(`The preset ${name} does not load. ${problems[0].message}`);
  return rules.map((rule) => ({ ...rule, preset: name }));
}
