import { weakenings } from '../../../checks/comparison/weakenings.js';
import { handEdits } from '../../../checks/examination/refusals.js';
import { readPublished } from '../../../checks/shared-policies/copy.js';
import {
  demandsOf,
  forbidsExceptions,
  namedHarnesses,
} from '../../../checks/shared-policies/floor.js';
import type { Origins } from '../../../checks/shared-policies/origins.js';
import type { Requirement } from '../../../checks/shared-policies/requirement.js';
import { inSequence, withChanges } from '../../../files/workspace/overlay.js';
import type { FileChange } from '../../../files/workspace/tree.js';
import type { Workspace } from '../../../files/workspace/workspace.js';
import { Failure } from '../../../lib/failure.js';
import { HARNESS_IDS, type HarnessId } from '../../../model/harness-ids.js';
import { emptyPolicy, POLICY_FILE, type Floor } from '../../../model/policy.js';
import type { Gap } from '../../../plan/compile/model.js';
import { changesWithLock } from '../../../plan/lock/changes.js';
import type { Project } from '../../../plan/project/model.js';
import { openProject } from '../../../plan/project/open.js';
import { floorsOf, grantsOf } from '../../../policy/includes/shared-includes.js';
import type { StatedInclude } from '../../../policy/source-form.js';
import { harnessesInUse, STARTER_HARNESSES } from '../../adopt/harnesses.js';
import { includingChanges } from '../../adopt/including.js';
import { acceptingGaps } from '../../sync/accepting.js';
import type { Withheld } from '../proposal/model.js';
import { refusalsBesidesGaps, refused, vetted } from '../proposal/planned.js';
import type { Run } from '../run.js';
import type { Adoption } from './description.js';

/** A first policy with its copies, and the project that it makes. */
interface Trial {
  changes: FileChange[];
  project: Project;
}

const UNFORCED = { force: false };

/** What `init --include` and `sync --accept-unenforced` would write for the required policies. */
export function planAdoption(run: Run, workspace: Workspace): Adoption | Withheld {
  try {
    return adoptionOf(run, workspace);
  } catch (error) {
    if (error instanceof Failure) return { withheld: error.message };
    throw error;
  }
}

function adoptionOf(run: Run, workspace: Workspace): Adoption | Withheld {
  const { origins } = run;
  const published = run.inputs.required.map((requirement) => lookUp(requirement, origins));
  const includes = published.map(({ include }) => include);
  const named = namedHarnesses(published.flatMap(({ floors }) => floors));
  const needed = new Set([...harnessesInUse(workspace), ...named]);

  const tried = (harnesses: HarnessId[], guard: boolean): Trial => {
    const changes = includingChanges(workspace, { harnesses, includes, guard }, origins);
    return { changes, project: openProject(withChanges(workspace, changes), UNFORCED) };
  };
  const chosen =
    needed.size > 0
      ? HARNESS_IDS.filter((id) => needed.has(id))
      : withoutBarredGaps(tried(STARTER_HARNESSES, true).project);
  // The guard needs Node on every machine, so it is switched on only where it closes a gap.
  const [plain, guarded] = [tried(chosen, false), tried(chosen, true)];
  const gapsIn = ({ project }: Trial): number => project.compiled.gaps.length;
  const first = gapsIn(guarded) < gapsIn(plain) ? guarded : plain;

  const isBarred = barredGaps(first.project);
  const source = inSequence(
    first.changes,
    acceptingGaps(first.project, (gap) => !isBarred(gap)),
  );
  const project = openProject(withChanges(workspace, source), UNFORCED);
  const refusal = refused(project, [...refusalsBesidesGaps(project), ...handEdits(project)]);
  if (refusal) return refusal;

  const changes = inSequence(source, changesWithLock(project.workspace, project.plan));
  const planned = vetted(run, workspace, changes);
  if ('withheld' in planned) return planned;
  const { policy } = project;
  const bare = {
    ...emptyPolicy(policy.harnesses),
    shared: policy.shared,
    acceptances: policy.acceptances,
  };
  const grants = weakenings(bare, policy, project.workspace).map(({ message }) => message);
  return { ...planned, adopted: policy, grants };
}

function lookUp(
  { git, ref, path = POLICY_FILE }: Requirement,
  origins: Origins,
): { include: StatedInclude; floors: Floor[] } {
  if (ref === undefined) {
    throw new Failure(
      `To adopt the policy of ${git}, \`require\` must name its ref, as in \`@main\`.`,
    );
  }
  const origin = origins.open(git);
  const tip = origin.tip(ref);
  if (tip === undefined) throw new Failure(`${git} has no branch, tag or commit \`${ref}\`.`);
  const policy = readPublished(origin.files(tip), path);
  return { include: { git, ref, path, allow: grantsOf(policy) }, floors: floorsOf(policy) };
}

/** Tells the gaps that a floor lets no project accept. */
function barredGaps({ policy }: Project): (gap: Gap) => boolean {
  const strict = policy.shared.filter(({ floors }) => forbidsExceptions(floors));
  const barred = new Set(strict.flatMap((include) => [...demandsOf(include)]));
  return ({ kind, name }) => kind === 'rule' && barred.has(name);
}

/** Where nobody has chosen the agents, one that could never meet the floor is left out. */
function withoutBarredGaps(project: Project): HarnessId[] {
  const { harnesses } = project.policy;
  const short = new Set(
    project.compiled.gaps.filter(barredGaps(project)).map((gap) => gap.harness),
  );
  const able = harnesses.filter((id) => !short.has(id));
  return able.length > 0 ? able : harnesses;
}
