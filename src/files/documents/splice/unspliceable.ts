/** The change cannot be written into this file without harm. The message never quotes the file. */
export class Unspliceable extends Error {}
