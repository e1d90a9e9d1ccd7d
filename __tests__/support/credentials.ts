import { createHash } from 'node:crypto';

/** Letters and digits that look generated, and are the same for the same seed. */
export function opaque(seed, length = 32, encoding = 'base64') {
  const digest = createHash('sha512').update(seed).digest(encoding);
  return digest.replace(/[^A-Za-z\d]/g, '').slice(0, length);
}

/** Put together here, so that no scanner finds a token in this repository. */
export const githubToken = (seed = 'github') => ['ghp', opaque(seed, 36)].join('_');

/** The stretches of six characters of `secret` that `output` shows. */
export function leaks(output, secret) {
  const stretches = Array.from({ length: secret.length - 5 }, (_, at) => secret.slice(at, at + 6));
  return stretches.filter((stretch) => output.includes(stretch));
}
