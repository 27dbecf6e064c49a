export function percentile(values: number[], share: number): number {
  return Math.round(
    values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? NaN,
  );
}

export function spreadOf(timesMs: number[]): string {
  if (timesMs.length === 0) return 'none';
  const [median, p95, longest] = [0.5, 0.95, 1].map((share) => percentile(timesMs, share));
  return `median ${median} ms, p95 ${p95} ms, longest ${longest} ms`;
}
