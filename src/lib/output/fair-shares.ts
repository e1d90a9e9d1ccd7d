/** Divides `total` so that small wants are met in full and large ones share the rest equally. */
export function fairShares(wants: number[], total: number): number[] {
  const smallestFirst = [...wants.entries()].sort(([, a], [, b]) => a - b);
  const shares = [...wants];
  let left = Math.max(total, 0);

  smallestFirst.forEach(([index, want], served) => {
    const share = Math.min(want, Math.floor(left / (wants.length - served)));
    shares[index] = share;
    left -= share;
  });
  return shares;
}
