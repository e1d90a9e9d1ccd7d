import { placeKey } from '../../../files/documents/place.js';
import { canonical, itemsOf, valueAt } from '../../../files/documents/value.js';
import type { Flaw } from '../../../harnesses/common/audit/model.js';
import type { HookDialect } from '../../../harnesses/common/hooks/dialect.js';
import { signatureIn } from '../../../harnesses/common/hooks/identity.js';
import type { ListedHook } from '../../../harnesses/common/hooks/reading.js';
import { supported } from '../../../harnesses/common/unsupported.js';
import { below } from '../../../harnesses/common/validation.js';
import { isRejected } from '../../../harnesses/config-file.js';
import type { Project } from '../../../plan/project/model.js';
import type { Draft } from '../../check.js';
import { audited, draftOf, type Audited } from '../context.js';
import { handlerFlaws } from './handler.js';
import { idleMatcher, misnamedEvent, misplacedHooks, skippedEntry } from './registration.js';

/** The hooks in the harnesses' own files that do nothing, native ones of the policy among them. */
export function idleHooks(project: Project): Draft[] {
  // A file that several harnesses read is judged for the first of them.
  const judged = new Set<string>();
  return audited(project).flatMap((setup) => {
    const dialect = supported(setup.harness.hooks);
    const files = setup.files.all.filter(({ path, spec }) => spec.hooks && !judged.has(path));
    for (const { path } of files) judged.add(path);
    if (!dialect) return [];

    const loaded = new Map(
      files.filter((file) => !isRejected(file)).map((file) => [file.path, file]),
    );
    // Mending a rejected file would leave a void hook as void as before.
    const isJudged = ({ at, isVoid }: ListedHook): boolean => loaded.has(at.file) || isVoid;
    const hooks = [
      ...setup.context.hooks.filter(isJudged),
      ...(dialect.runtime?.otherHooks?.(setup.context) ?? []),
    ];
    const drafts: Draft[] = [
      ...[...loaded.values()]
        .flatMap((file) => misplacedHooks(file, dialect))
        .map((flaw) => draftOf(setup, { ...flaw, since: '1.1.0' })),
      ...hooks.flatMap((hook) =>
        flawsOf(project, setup, dialect, hook).map((flaw) => ({
          // The first release found the void ones too.
          ...draftOf(setup, { ...flaw, since: hook.isVoid ? undefined : '1.1.0' }),
          ...ownerOf(project, hook),
        })),
      ),
    ];
    const distinct = new Map(drafts.map((draft) => [placeKey(draft.at) + draft.message, draft]));
    return [...distinct.values()];
  });
}

function flawsOf(project: Project, setup: Audited, dialect: HookDialect, hook: ListedHook): Flaw[] {
  const { runtime } = dialect;
  const own = hook.handlers.filter(({ fields }) => signatureIn(fields) === undefined);
  // What checkrein wrote is a matter of drift.
  if (!runtime || (own.length === 0 && hook.handlers.length > 0)) return [];

  const misnamed = misnamedEvent(hook, dialect);
  if (misnamed) return [misnamed];
  const unmatched = idleMatcher(hook, dialect, setup.context.servers);
  if (hook.isVoid) return unmatched;
  const skipped = skippedEntry(hook, dialect);
  if (skipped) return [skipped];

  const isPersonal = setup.files.all.some(
    ({ path, spec }) => path === hook.at.file && spec.personal,
  );
  const about = { event: hook.event, isPersonal };
  return [
    ...unmatched,
    ...own
      .flatMap(ungrouped)
      .flatMap((handler) => handlerFlaws(project, setup, runtime, { ...handler, ...about })),
  ];
}

/** A harness whose entries are flat may take a group of handlers too. */
function ungrouped(handler: ListedHook['handlers'][number]): ListedHook['handlers'] {
  const inner = itemsOf(valueAt(handler.fields, ['hooks']));
  if (inner.length === 0) return [handler];
  return inner.map((fields, index) => ({ fields, at: below(handler.at, 'hooks', index) }));
}

/** The policy's native hook that an item came from, since that is where to mend it. */
function ownerOf({ compiled }: Project, { item, at }: ListedHook): Partial<Draft> {
  const wanted = compiled.entries.find(
    ({ entry, purpose }) =>
      purpose.kind === 'hook' &&
      entry.shape === 'item' &&
      entry.file === at.file &&
      canonical(entry.value) === canonical(item),
  );
  return wanted ? { hook: wanted.purpose.name, source: wanted.purpose.origin } : {};
}
