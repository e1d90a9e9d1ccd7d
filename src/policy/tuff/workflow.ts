import type { Problem } from '../../files/documents/model.js';
import type { Capability, SourceFile } from '../checkrein-file.js';
import { readFields, type Form } from '../forms/fields.js';
import { itemSpots, placeOf, readEach, refuse, within, type SourceSpot } from '../forms/spot.js';
import { oneOf, TEXT } from '../forms/value-types.js';

const TYPES = ['skill', 'tool', 'hook', 'policy', 'mcp-server', 'workflow'] as const;

const REQUIREMENT = {
  noun: 'A requirement of a Tuff workflow',
  tolerant: true,
  fields: {
    id: { ...TEXT, required: true, example: 'id = "review"' },
    type: { ...oneOf(TYPES), required: true, example: 'type = "skill"' },
  },
} satisfies Form;

const keyOf = ({ type, id }: Capability): string => `${type} ${id}`;

/** A workflow runs nothing. It only names what must be in the policy beside it. */
export function readTuffWorkflow(file: SourceSpot, ownId: string): SourceFile {
  const list = within(file, 'workflow', 'requires');
  const spots = itemSpots(list);
  if (spots.length === 0) {
    refuse(list, {
      message: 'A Tuff workflow needs at least one requirement.',
      repair: 'Add a `[[workflow.requires]]` table, or stop including this file.',
    });
  }

  const seen = new Set<string>();
  const requires = readEach(spots, (spot) => {
    const { id, type } = readFields(spot, REQUIREMENT) ?? {};
    if (!id || !type) return undefined;
    if (id === ownId || seen.has(keyOf({ type, id }))) {
      return refuse(spot, {
        message: id === ownId ? 'A workflow cannot require itself.' : 'This is required twice.',
        repair: 'Remove this requirement.',
      });
    }
    seen.add(keyOf({ type, id }));
    return { type, id, at: placeOf(spot) };
  });
  return { requires };
}

/** A requirement is met by a manifest, or by a skill, server or hook of that name in any source. */
export function unmetRequirements(files: SourceFile[]): Problem[] {
  const required = files.flatMap(({ requires = [] }) => requires);
  if (required.length === 0) return [];

  const named = (type: string, items: { name: string }[] = []): Capability[] =>
    items.map(({ name }) => ({ type, id: name }));
  const declared = files.flatMap((file) => [
    ...(file.capability ? [file.capability] : []),
    ...named('skill', file.skills),
    ...named('mcp-server', file.servers),
    ...named('hook', file.hooks),
  ]);
  const present = new Set(declared.map(keyOf));
  return required
    .filter((requirement) => !present.has(keyOf(requirement)))
    .map(({ type, id, at }) => ({
      at,
      message: `This workflow requires the ${type} \`${id}\`, which the policy does not have.`,
      repair: 'Add its manifest to `include`, or remove the requirement.',
    }));
}
