import { percentile } from '../percentile.ts';

/** Waits in simulated milliseconds, by what was waited for. */
export interface Waits {
  add(kind: string, ms: number): void;
  secondsAt(kind: string, share: number): number;
  table(): Record<string, object>;
}

export function startWaits(kinds: readonly string[]): Waits {
  const all = new Map(kinds.map((kind): [string, number[]] => [kind, []]));
  const secondsAt = (kind: string, share: number): number =>
    Math.round(percentile(all.get(kind) ?? [], share) / 100) / 10;
  return {
    add: (kind, ms) => all.get(kind)?.push(ms),
    secondsAt,
    table: () =>
      Object.fromEntries(
        [...all].map(([kind, { length: count }]) => [
          kind,
          {
            count,
            'p50 s': secondsAt(kind, 0.5),
            'p95 s': secondsAt(kind, 0.95),
            'max s': secondsAt(kind, 1),
          },
        ]),
      ),
  };
}
