import type { ValuesOf } from '../core/import-kind.ts';
import { minorOf } from '../core/money-columns.ts';
import type { Findings } from '../core/money-file.ts';
import type { Movement } from './running-balance.ts';
import { DIRECTION, type StatementColumns } from './statement-columns.ts';

export type Values = ValuesOf<StatementColumns>;

export interface TableRow {
  row: number;
  values: Values;
}

export type MovingRow = TableRow & Movement;

function signOf(amountMinor: number): 1 | -1 {
  return amountMinor < 0 ? -1 : 1;
}

function feeIn(value: string | undefined): number {
  return value?.split('\n').reduce((sum, each) => sum + Math.abs(Number(each)), 0) ?? 0;
}

/** The one side that every row of a wallet's statement names, as its sender or its receiver. */
export function ownSideOf(rows: TableRow[]): string | undefined {
  const sidesOf = ({ values }: TableRow): (string | undefined)[] => [
    values.from_number ?? values.from_name,
    values.to_number ?? values.to_name,
  ];
  const [first] = rows;
  if (!first || !sidesOf(first).every(Boolean)) return undefined;
  const [only, other] = sidesOf(first).filter((side) =>
    rows.every((row) => sidesOf(row).includes(side)),
  );
  return other ? undefined : only;
}

/** A column of types says the way only if every row's does. */
function markedByType(rows: TableRow[]): Map<string | undefined, unknown> | undefined {
  const types = new Set(rows.map(({ values }) => values.transaction_type));
  const setting = { dateOrder: 'day_first', today: '' } as const;
  const ways = new Map([...types].map((type) => [type, DIRECTION.read(type ?? '', setting)]));
  return [...ways.values()].every((way) => typeof way === 'string') ? ways : undefined;
}

/** Gives each row its amount without a sign, and its way as far as the table's columns say it. */
export function movementsOf(rows: TableRow[], findings: Findings): MovingRow[] {
  const isNegative = (value: string | undefined): boolean => value?.startsWith('-') === true;
  const debits = rows.flatMap(({ values }) => minorOf(values.debit) || []);
  // Some banks write every debit with a minus. Where few have one, those are taken back.
  const debitSign = debits.filter((each) => each < 0).length > debits.length / 2 ? 1 : -1;
  const isSigned = rows.some(({ values }) => isNegative(values.amount));
  const ways = isSigned ? undefined : markedByType(rows);

  return rows.map(({ row, values }): MovingRow => {
    const [debit, credit, amount] = [
      minorOf(values.debit),
      minorOf(values.credit),
      minorOf(values.amount),
    ];
    const inColumns =
      debit === null && credit === null ? null : (credit ?? 0) + debitSign * (debit ?? 0);
    const way = values.direction ?? ways?.get(values.transaction_type);
    const signedMinor = inColumns ?? amount;
    if (signedMinor === null) findings.refuse(row, 'amount', '', 'needed');
    if ((debit && credit) || (way === 'in' && isNegative(values.amount)))
      findings.refuse(row, null, '', 'both_directions');
    const marked = way === undefined ? null : way === 'in' ? 1 : -1;
    const stated = inColumns !== null || isSigned ? signOf(signedMinor ?? 0) : null;
    const feeMinor = feeIn(values.fee);
    return {
      row,
      values,
      day: values.date ?? '',
      amountMinor: Math.abs(signedMinor ?? 0),
      sign: inColumns === null ? (marked ?? stated) : stated,
      feesMinor: [feeMinor + feeIn(values.to_fee), feeMinor + feeIn(values.from_fee)],
      beforeMinor: minorOf(values.balance_before),
      afterMinor: minorOf(values.balance),
    };
  });
}
