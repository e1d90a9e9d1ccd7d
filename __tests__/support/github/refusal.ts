/** Thrown by a route, to answer with an error as GitHub words it. */
export class Refusal extends Error {
  constructor(status, message, errors) {
    super(message);
    Object.assign(this, { status, errors });
  }
}

export function found(value) {
  if (value === undefined) throw new Refusal(404, 'Not Found');
  return value;
}
