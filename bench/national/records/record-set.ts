/** Invented rows of one kind, which are written in one transaction. */
export interface RecordSet {
  /** A table, and perhaps a `where`. A data set that has such a row has them already. */
  table: string;
  statements: string[];
}

/** The numbers of every `step`th of some things, as `n`. */
export function everyNth(step: number, count: number): string {
  return `generate_series(0, ${count - 1}::bigint, ${step}) n`;
}

/** How many there are of something that an installation has one of for so many assemblies, with at least two. */
export function oneFor(assembliesEach: number, assemblies: number): number {
  return Math.max(2, Math.round(assemblies / assembliesEach));
}

/** A moment of the last so many days, for the row numbered `n`. */
export function withinLast(days: number, salt: number): string {
  return `(now() - bench.chance(n, ${salt}) * interval '${days} days')`;
}

export const ADMIN = `(select id, person_id from accounts where kind = 'admin' order by id limit 1) admin`;
