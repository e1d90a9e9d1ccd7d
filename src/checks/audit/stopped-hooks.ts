import type { Draft } from '../check.js';
import { placeKey } from '../../files/documents/place.js';
import type { Project } from '../../plan/project/model.js';
import { audited, draftOf } from './context.js';

/** The policy's hooks that a setting switches off. */
export function stoppedHooks(project: Project): Draft[] {
  if (project.policy.hooks.length === 0) return [];

  return audited(project).flatMap((setup) => {
    const { harness, audit, context, files } = setup;
    const general = (audit.switches?.(context) ?? []).filter(
      ({ stopsGuard, isSelective }) => stopsGuard && !isSelective,
    );

    // A native hook can have several entries, and is still one finding for each switch.
    const drafts = new Map<string, Draft>();
    for (const { entry, purpose, folder, harness: id } of project.compiled.entries) {
      if (purpose.kind !== 'hook' || id !== harness.id || folder !== undefined) continue;
      const own = entry.shape === 'item' && harness.hooks?.disabledBy?.(entry, files);
      for (const flaw of own ? [...general, own] : general) {
        const message = `${flaw.message} The hook \`${purpose.name}\` therefore never runs.`;
        const draft = draftOf(setup, { ...flaw, message });
        drafts.set(placeKey(flaw.at) + purpose.name, {
          ...draft,
          hook: purpose.name,
          source: purpose.origin,
        });
      }
    }
    return [...drafts.values()];
  });
}
