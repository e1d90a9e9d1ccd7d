/** `compute`, run once for each key. */
export function remembered<Result>(compute: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined && !results.has(key)) results.set(key, (result = compute(key)));
    return result as Result;
  };
}

/** `compute`, run once for each object. Neither the object nor the result may change afterwards. */
export function rememberedFor<Key extends object, Result extends object>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (!result) results.set(key, (result = compute(key)));
    return result;
  };
}

/** The same, for each pair of objects. */
export function rememberedForPair<
  First extends object,
  Second extends object,
  Result extends object,
>(compute: (first: First, second: Second) => Result): (first: First, second: Second) => Result {
  const withFirst = rememberedFor((first: First) =>
    rememberedFor((second: Second) => compute(first, second)),
  );
  return (first, second) => withFirst(first)(second);
}

/** `compute`, run when its result is first wanted. */
export function once<Result extends object>(compute: () => Result): () => Result {
  let result: Result | undefined;
  return () => (result ??= compute());
}
