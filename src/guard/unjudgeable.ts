/** A call that the guard cannot make sense of, and so refuses. The message is a clause that says why. */
export class Unjudgeable extends Error {}

export const TOO_LARGE = 'it is too large; split it into smaller calls';
