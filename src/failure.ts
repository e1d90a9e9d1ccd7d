/** A reason why checkrein could not run, worded for the user. It ends a command with exit 2. */
export class Failure extends Error {}
