/** A call that the guard cannot make sense of, and so refuses. The message completes "because…". */
export class Unjudgeable extends Error {}
