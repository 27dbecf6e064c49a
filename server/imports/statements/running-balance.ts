import { sortedByDay } from './statement.ts';

/** A row of a table, as far as its balance is concerned. */
export interface Movement {
  day: string;
  amountMinor: number;
  /** Which way it went, unless only the balance can say. */
  sign: 1 | -1 | null;
  /** What the account would pay on top, if the money came in and if it went out. */
  feesMinor: [ifIn: number, ifOut: number];
  beforeMinor: number | null;
  afterMinor: number | null;
}

export interface Step<Row> {
  row: Row;
  /** Null if nothing says. */
  sign: 1 | -1 | null;
  feeMinor: number;
  /** The balances before and after it are both stated, and agree with it. */
  isProven: boolean;
  /** What its balance should be, if it is another. */
  expectedMinor?: number;
}

export interface Walk<Row> {
  /** Oldest first. */
  steps: Step<Row>[];
  /** The file has the newest first. */
  isReversed: boolean;
}

function feeOf({ feesMinor: [feeIn, feeOut] }: Movement, sign: 1 | -1): number {
  return sign > 0 ? feeIn : feeOut;
}

/** The way and the fee that lead from one balance to the next. A fee that is listed may be the other side's. */
function explain(row: Movement, changeMinor: number): [1 | -1, number] | undefined {
  for (const sign of row.sign ? [row.sign] : ([1, -1] as const)) {
    const feeMinor = sign * row.amountMinor - changeMinor;
    if (feeMinor === 0 || feeMinor === feeOf(row, sign)) return [sign, feeMinor];
  }
  return undefined;
}

function follow<Row extends Movement>(rows: Row[], openingMinor: number | null): Step<Row>[] {
  let balanceMinor = openingMinor;
  return rows.map((row) => {
    const [beforeMinor, { afterMinor, sign }] = [balanceMinor ?? row.beforeMinor, row];
    const feeMinor = feeOf(row, sign ?? 1);
    const expectedMinor =
      beforeMinor === null ? null : beforeMinor + (sign ?? 1) * row.amountMinor - feeMinor;
    balanceMinor = afterMinor ?? expectedMinor;
    if (beforeMinor === null || afterMinor === null)
      return { row, sign, feeMinor, isProven: false };
    const found = explain(row, afterMinor - beforeMinor);
    if (found) return { row, sign: found[0], feeMinor: found[1], isProven: true };
    // With no sign, the nearer reading is the one to show.
    const isOut = sign === null && afterMinor < beforeMinor;
    return {
      row,
      sign: sign ?? (isOut ? -1 : 1),
      feeMinor,
      isProven: false,
      expectedMinor: isOut ? beforeMinor - row.amountMinor - feeOf(row, -1) : (expectedMinor ?? 0),
    };
  });
}

function runsBackwards(rows: Movement[]): boolean {
  return (rows[0]?.day ?? '') > (rows.at(-1)?.day ?? '');
}

/**
 * Follows the balance through the rows, in the order that it fits best: as they stand or from the
 * bottom, and either with the days put in order.
 */
export function walkBalance<Row extends Movement>(
  rows: Row[],
  openingOf: (isReversed: boolean) => number | null,
): Walk<Row> {
  const looksReversed = runsBackwards(rows);
  const hasBalances = rows.some(({ afterMinor }) => afterMinor !== null);
  let [best, fewest]: [Walk<Row>, number] = [{ steps: [], isReversed: false }, Infinity];
  for (const sortsDays of hasBalances ? [false, true] : [true]) {
    for (const isReversed of [looksReversed, !looksReversed]) {
      const ordered = isReversed ? rows.toReversed() : rows;
      if (!sortsDays && runsBackwards(ordered)) continue;
      const steps = follow(sortsDays ? sortedByDay(ordered) : ordered, openingOf(isReversed));
      const faults = steps.filter(({ expectedMinor }) => expectedMinor !== undefined).length;
      if (faults < fewest) [best, fewest] = [{ steps, isReversed }, faults];
      if (faults === 0) return best;
    }
  }
  return best;
}
