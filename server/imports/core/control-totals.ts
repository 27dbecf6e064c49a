import type { ImportColumnKey } from '#common/imports/imports.ts';
import type { Findings } from './money-file.ts';

/** The ways in which a program may add up a column. */
class Sums {
  all = 0;
  counted = 0;
  positive = 0;
  count = 0;

  add(amountMinor: number, isCounted: boolean): void {
    this.all += amountMinor;
    this.count += 1;
    if (isCounted) this.counted += amountMinor;
    if (isCounted && amountMinor > 0) this.positive += amountMinor;
  }

  /** Money out is totalled with or without its sign. */
  give(totalMinor: number): boolean {
    const { all, counted, positive } = this;
    const sums =
      positive === counted ? [all, counted] : [all, counted, positive, counted - positive];
    return sums.some((sum) => Math.abs(sum) === Math.abs(totalMinor));
  }
}

/** Checks the totals that a file states of one column. Each may be of the whole file, the rows so far, or those since the last. */
export class ControlTotal {
  readonly #whole = new Sums();
  #section = new Sums();
  readonly #doubtful: { row: number; cell: string; totalMinor: number; sumMinor: number }[] = [];

  add(amountMinor: number, isCounted: boolean): void {
    this.#whole.add(amountMinor, isCounted);
    this.#section.add(amountMinor, isCounted);
  }

  isSumOfSeveral(amountMinor: number): boolean {
    return [this.#section, this.#whole].some(
      ({ count, counted }) => counted === amountMinor && count !== 1,
    );
  }

  state(row: number, cell: string, totalMinor: number): void {
    if (!this.#section.give(totalMinor) && !this.#whole.give(totalMinor))
      this.#doubtful.push({ row, cell, totalMinor, sumMinor: this.#section.counted });
    this.#section = new Sums();
  }

  /** Call it after the last row. */
  check(column: ImportColumnKey, findings: Findings): void {
    for (const { row, cell, totalMinor, sumMinor } of this.#doubtful) {
      const sum = findings.figures(sumMinor || this.#whole.counted);
      if (!this.#whole.give(totalMinor)) findings.refuse(row, column, cell, 'total_differs', sum);
    }
  }
}
