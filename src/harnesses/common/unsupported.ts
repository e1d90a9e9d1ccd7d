/** What a harness answers where it has no way to do something. */
export interface Unsupported {
  /** A sentence that says why. */
  unsupported: string;
}

export function unsupported(reason: string): Unsupported {
  return { unsupported: reason };
}

export function isUnsupported(answer: unknown): answer is Unsupported {
  return typeof answer === 'object' && answer !== null && 'unsupported' in answer;
}

/** For a caller that has no use for the reason. */
export function supported<Answer>(answer: Answer | Unsupported): Answer | undefined {
  return isUnsupported(answer) ? undefined : answer;
}
