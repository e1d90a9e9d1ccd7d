import { readVendored } from '../../../files/workspace/bundled.js';
import { decodeText } from '../../../files/workspace/text.js';
import { renderTable } from '../../../lib/output/table.js';
import { listedNames } from '../../../lib/text/wording.js';
import {
  PRESET_NAMES,
  presetFile,
  PRESETS,
  presetsNamed,
  RECOMMENDED,
  type PresetName,
} from '../../../model/preset.js';
import { rulesOfPreset } from '../../../policy/presets/open.js';
import { ruleSource } from '../../../policy/source-form.js';
import { usageError } from '../arguments.js';
import { TEXT_OR_JSON, type Command } from './command.js';

export const presets: Command = {
  operands: '[NAME]',
  description:
    "Lists the presets that this release ships. With a name it prints that preset's rules, in the language of a policy.",
  options: { format: TEXT_OR_JSON },
  examples: ['checkrein presets', 'checkrein presets git', 'checkrein presets --format json'],

  run(invocation, terminal) {
    const [name, another] = invocation.operands;
    const chosen = presetsNamed(name ?? RECOMMENDED);
    if (chosen.length === 0 || another !== undefined) {
      usageError(
        `Name one preset: ${listedNames([RECOMMENDED, ...PRESET_NAMES], 'or')}.`,
        'presets',
      );
    }

    if (invocation.value('format') === 'json') {
      terminal.printJson({ version: 1, presets: chosen.map(described) });
    } else if (name === undefined) {
      terminal.print(overview());
    } else {
      terminal.emit(chosen.map((one) => decodeText(readVendored(presetFile(one)))).join('\n'));
    }
    return 0;
  },
};

function described(name: PresetName): object {
  return { name, stops: PRESETS[name], rules: rulesOfPreset(name).map(ruleSource) };
}

function overview(): string {
  const rows = PRESET_NAMES.map((name) => [
    name,
    String(rulesOfPreset(name).length),
    PRESETS[name],
  ]);
  return [
    renderTable(['Preset', 'Rules', 'Stops'], rows),
    `\`presets = ["${RECOMMENDED}"]\` takes all of them. \`checkrein presets NAME\` prints the rules of one.`,
  ].join('\n\n');
}
