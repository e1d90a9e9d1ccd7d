/** GitHub takes 65,536 characters in a comment or a description. This leaves room for a marker. */
export const MAX_BODY_BYTES = 65_000;
