import { presetFile } from '../../model/preset.js';
import { isDeepStrictEqual } from 'node:util';
import { canonical } from '../../files/documents/value.js';
import { decodeText, encodeText } from '../../files/workspace/text.js';
import { contractServerName } from '../../model/contract.js';
import { LOCK_FILE, POLICY_FILE, type Policy } from '../../model/policy.js';
import { modifiersOf, type Rule } from '../../model/rule.js';
import { meaningKey } from '../../policy/source-form.js';
import type { GuardRule, MaskTerms, Rulebook } from '../../guard/model.js';
import {
  GUARD_FOLDER,
  guardRule,
  parseRulebook,
  renderRulebook,
  RULES_FILE,
} from '../../guard/rules-file.js';
import { isUnsupported } from '../../harnesses/common/unsupported.js';
import type { FileEntry } from '../../harnesses/entry.js';
import { harnessFor } from '../../harnesses/registry.js';
import type { RuleCoverage } from './model.js';
import type { GuardWiring } from '../../harnesses/common/guard.js';
import { templatesOf } from '../../harnesses/common/servers/limits.js';
import { referencesIn } from '../../model/template.js';

/** A policy as the guard takes it. `native` is the rules' coverage without the guard. */
export function rulebookFor(policy: Policy, native: RuleCoverage[]): Rulebook {
  const nativeIn = new Map<Rule, string[]>();
  for (const { rule, harness, support } of native) {
    if (
      rule.effect !== 'ask' ||
      support.level === 'unsupported' ||
      isUnsupported(harnessFor(policy, harness).guard)
    )
      continue;
    nativeIn.set(rule, [...(nativeIn.get(rule) ?? []), harness].sort());
  }

  const { mask, lockdown } = policy.protections;
  return {
    rules: policy.rules.map((rule) => guardRule(rule, nativeIn.get(rule), sourceOf(rule))),
    observed: policy.observed.map((rule) => guardRule(rule)),
    protectedPaths: protectedPaths(policy),
    servers: [
      ...policy.servers.map(({ name }) => name),
      ...policy.contracts.map(({ name }) => contractServerName(name)),
    ].sort(),
    mask: mask && maskTerms(policy),
    lockdown: lockdown.size > 0 ? [...lockdown.keys()].sort() : undefined,
  };
}

function sourceOf({ preset, origin }: Rule): string | undefined {
  if (preset) return `${GUARD_FOLDER}/${presetFile(preset)}`;
  return origin.file === POLICY_FILE ? undefined : origin.file;
}

export function maskTerms({ protections, servers, contracts }: Policy): MaskTerms {
  const distinct = (names: Iterable<string>): string[] => [...new Set(names)].sort();
  const references = servers.flatMap(templatesOf).flatMap(([, text]) => referencesIn(text));
  return {
    except: distinct(protections.maskExcept.keys()),
    variables: distinct(references.map(({ variable }) => variable)),
    secrets: distinct(contracts.flatMap(({ secrets }) => secrets)),
    secretsFrom: distinct(contracts.flatMap(({ secretsFrom }) => secretsFrom ?? [])),
  };
}

/** The files through which a harness starts the guard, before a call and after it. */
export function registeringFiles({ file, mask }: GuardWiring, { protections }: Policy): string[] {
  return protections.mask && !isUnsupported(mask) ? [file, mask.file] : [file];
}

function protectedPaths(policy: Policy): string[] {
  const { harnesses, folders, sources } = policy;
  const registrations = harnesses.flatMap((id) => {
    const { guard, looksUpward } = harnessFor(policy, id);
    const places = ['', ...(looksUpward ? [] : folders.map((folder) => `${folder}/`))];
    const files = isUnsupported(guard)
      ? []
      : [...registeringFiles(guard, policy), ...guard.protects];
    return places.flatMap((place) => files.map((file) => place + file));
  });
  const includes = sources.filter((file) => !file.startsWith(`${GUARD_FOLDER}/`));
  return [...new Set([POLICY_FILE, LOCK_FILE, GUARD_FOLDER, ...includes, ...registrations])].sort();
}

/** The rules file, which is compared by what it makes the guard do. */
export function rulesFile(wanted: Rulebook): FileEntry {
  return {
    shape: 'file',
    file: RULES_FILE,
    content: encodeText(renderRulebook(wanted)),
    judge(content) {
      const current = parseRulebook(decodeText(content) ?? '');
      return current ? compare(current, wanted) : 'edited';
    },
  };
}

function compare(current: Rulebook, wanted: Rulebook): 'same' | 'outdated' | 'edited' {
  const isSame =
    haveSameItems(current.rules.map(meaningOf), wanted.rules.map(meaningOf)) &&
    haveSameItems(
      (current.observed ?? []).map(meaningOf),
      (wanted.observed ?? []).map(meaningOf),
    ) &&
    isDeepStrictEqual(current.mask, wanted.mask) &&
    haveSameItems(current.lockdown ?? [], wanted.lockdown ?? []) &&
    haveSameItems(current.servers, wanted.servers) &&
    haveSameItems(current.protectedPaths, wanted.protectedPaths);
  if (!isSame) return 'edited';

  // The guard leaves an ask to a native rule that is listed here, so listing too few is safe.
  const [claimed, actual] = [nativeAsks(current), nativeAsks(wanted)];
  if (![...claimed].every((ask) => actual.has(ask))) return 'edited';
  const sources = ({ rules }: Rulebook): string[] =>
    rules.flatMap(({ name, source }) => (source ? `${source} ${name}` : []));
  const isCurrent =
    claimed.size === actual.size && haveSameItems(sources(current), sources(wanted));
  return isCurrent ? 'same' : 'outdated';
}

function meaningOf({ name, effect, subject, reason = '', harnesses }: GuardRule): string {
  const stated = {
    name,
    effect,
    reason,
    // A `|` that is a plain word has the same source as one that is a pipe.
    subject: [meaningKey({ effect, subject }), ...modifiersOf({ effect, subject })],
    harnesses: harnesses?.toSorted() ?? null,
  };
  return canonical(
    stated satisfies Record<Exclude<keyof GuardRule, 'nativeIn' | 'source'>, unknown>,
  );
}

function nativeAsks({ rules }: Rulebook): Set<string> {
  return new Set(rules.flatMap(({ name, nativeIn = [] }) => nativeIn.map((id) => `${id} ${name}`)));
}

function haveSameItems(one: string[], other: string[]): boolean {
  return canonical(one.toSorted()) === canonical(other.toSorted());
}
