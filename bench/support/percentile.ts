export function percentile(values: number[], share: number): number {
  return Math.round(
    values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? NaN,
  );
}
