import type { NativeEffect } from './reading.js';

const SOFTEST_FIRST: NativeEffect[] = ['allow', 'ask', 'deny'];

export function isSofter(effect: NativeEffect, than: NativeEffect): boolean {
  return SOFTEST_FIRST.indexOf(effect) < SOFTEST_FIRST.indexOf(than);
}

/** A rule, and the one that softens all or part of it. */
export interface Loss<Native> {
  rule: Native;
  to: Native;
  whole: boolean;
}

/** `rivals` share a call with the rule and have precedence over it. The strongest comes first. */
export function lossTo<Native extends { effect: NativeEffect }>(
  rule: Native,
  rivals: Native[],
  takesIn: (wide: Native, narrow: Native) => boolean,
): Loss<Native>[] {
  const softens = ({ effect }: Native): boolean => isSofter(effect, rule.effect);
  const decider = rivals.find((rival) => takesIn(rival, rule));
  if (decider && softens(decider)) return [{ rule, to: decider, whole: true }];

  const to = (decider ? rivals.slice(0, rivals.indexOf(decider)) : rivals).find(softens);
  return to ? [{ rule, to, whole: false }] : [];
}
