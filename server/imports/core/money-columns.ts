import { choiceColumn, listed } from './column-types.ts';
import { marksCurrency } from './currency-marks.ts';
import { CellProblem, type AmountStyle, type ImportColumn } from './import-kind.ts';
import { readAmount } from './read-amount.ts';
import { readPastDate } from './read-date.ts';

// The columns that statements and past giving share.

/** An earlier day is what a program writes for none, or a number that is no date. */
const EARLIEST_DAY = '1971';
const UNSETTLED: AmountStyle = { currency: null, beforeThreeDigits: {} };

export function amountColumn(aliases: string[], amount: 'sum' | 'balance' = 'sum'): ImportColumn {
  return {
    aliases,
    amount,
    read(cell, { amounts = UNSETTLED }) {
      const minor = readAmount(cell, amounts);
      return typeof minor === 'number' ? String(minor) : minor;
    },
  };
}

/** The value of an amount's column, or the sum of one that repeats. */
export function minorOf(value: string | undefined): number | null {
  return value?.split('\n').reduce((sum, each) => sum + Number(each), 0) ?? null;
}

/** The day of a payment, as the file's writer saw it. A time and a time zone are dropped. */
export function dayColumn(aliases: string[]): ImportColumn {
  return {
    aliases,
    isDate: true,
    read(cell, setting) {
      const day = readPastDate(cell, setting);
      const isDay = typeof day === 'string' ? day >= EARLIEST_DAY : day.cause !== 'year_only';
      return isDay ? day : new CellProblem('bad_date');
    },
  };
}

/** Words that someone else wrote, and that cannot be mended. */
export function remarkColumn(aliases: string[]): ImportColumn {
  return { aliases, lenient: true, read: (cell) => cell };
}

export const CURRENCY: ImportColumn = {
  aliases: listed('currency code, ccy, curr, Waehrung, monnaie, amount currency'),
  repeats: true,
  read: (cell, { amounts: { currency } = UNSETTLED }) =>
    marksCurrency(cell, currency)
      ? null
      : new CellProblem('other_currency', currency ?? 'ISO 4217'),
};

export const STATUS_WORDS = {
  completed: listed(`complete, success, successful, succeeded, paid, paid out, posted, booked,
    cleared, settled, approved, processed, received, deposited, confirmed, ok, gebucht,
    Umsatz gebucht, abgeschlossen, erfolgreich, réussi, terminé, payé, concluído, pago`),
  pending: listed(`processing, in progress, scheduled, on hold, pending pay later,
    pending incomplete transaction, vorgemerkt, Umsatz vorgemerkt, ausstehend, en attente, pendente`),
  failed: listed(`failure, declined, rejected, denied, cancelled, canceled, expired, void, voided,
    unsuccessful, abandoned, fehlgeschlagen, abgelehnt, échoué, refusé, annulé, falhou, recusado,
    cancelado`),
};

/** The uploader is asked what any other word means. */
export function statusColumn<Value extends string>(
  words: Record<Value, string[]>,
  aliases: string[],
): ImportColumn<Value> {
  return { ...choiceColumn(words, aliases), askAmong: Object.keys(words) };
}
