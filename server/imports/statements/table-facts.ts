import type { GridLine } from '../core/grid.ts';
import type { MoneyTable } from '../core/money-table.ts';
import { splitAmount, isAmount } from '../core/read-amount.ts';
import { factNamed, factsIn, type StatedFact } from '../core/stated-facts.ts';
import type { StatementColumns } from './statement-columns.ts';

type Table = MoneyTable<StatementColumns>;

export interface StatedBalance {
  row: number;
  cell: string;
  minor: number;
}

/** What a statement's table says around its rows, and in rows that only state a balance. */
export class TableFacts {
  readonly #table: Table;
  readonly #facts: StatedFact[] = [];

  constructor(table: Table) {
    this.#table = table;
  }

  /** Takes a row such as `Opening balance`. One that closes the table may have the columns' totals too. */
  intercept(line: GridLine): boolean {
    const table = this.#table;
    const labelled = (
      ['description', 'counterparty', 'reference', 'transaction_type'] as const
    ).map((key) => table.cell(line, key));
    const isDated = /^\d/u.test(table.cell(line, 'date'));
    const name = (isDated ? labelled : line.cells)
      .map((cell) => (cell === '' ? undefined : factNamed(cell)))
      .find((each) => each === 'opening' || each === 'closing');
    if (!name) return false;
    const [balance, amount, credit, debit] = (
      ['balance', 'amount', 'credit', 'debit'] as const
    ).map((key) => {
      const cell = table.cell(line, key);
      return /\d/u.test(cell) ? cell : undefined;
    });
    const value = balance ?? amount ?? credit ?? (debit && `-${debit}`);
    if (value === undefined) {
      table.notes.push(line);
      return true;
    }
    if (name === 'closing' && balance && credit && debit) table.stateTotals(line);
    // A payer may write anything, and their payment is still one.
    else if (isDated && !this.#mayBeBalance(line, balance, amount ?? credit ?? debit)) return false;
    this.#facts.push({ name, row: line.row, value });
    return true;
  }

  /** A dated row with an amount states a balance only if the bank's own column says so, and no other balance stands beside it. */
  #mayBeBalance(line: GridLine, balance: string | undefined, amount: string | undefined): boolean {
    if (amount === undefined || !/[1-9]/u.test(amount)) return true;
    const table = this.#table;
    const isSomeones = (['counterparty_number', 'from_number', 'transaction_id'] as const).some(
      (key) => table.cell(line, key),
    );
    const isOwnWords = factNamed(table.cell(line, 'description')) !== undefined;
    const isSame = splitAmount(balance ?? amount)?.figures === splitAmount(amount)?.figures;
    return isOwnWords && isSame && !isSomeones;
  }

  /** Call it once the rows are read. */
  readNotes(): void {
    const table = this.#table;
    this.#facts.push(...table.notes.flatMap(factsIn));
    this.#facts.sort((one, other) => one.row - other.row);
    for (const { name, row, value } of this.#facts) {
      if ((name !== 'total_in' && name !== 'total_out') || !isAmount(value)) continue;
      const own = name === 'total_in' ? 'credit' : 'debit';
      if (table.has(own)) table.stateTotal(row, own, value);
    }
  }

  text(name: 'account' | 'holder'): StatedFact | undefined {
    return this.#facts.find(
      (fact) => fact.name === name && (name === 'holder' || /\d{3}/u.test(fact.value)),
    );
  }

  /** In the file's order. Each page may bring a balance forward. */
  balances(name: 'opening' | 'closing'): StatedBalance[] {
    return this.#facts.flatMap(({ name: each, row, value }) => {
      const isStated = each === name && isAmount(value);
      const minor = isStated ? this.#table.amount(row, 'balance', value) : null;
      return minor === null ? [] : { row, cell: value, minor };
    });
  }
}
