import { MAX_IMPORT_ROWS } from '#common/imports/imports.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { dayColumn } from '../core/money-columns.ts';
import { Findings, WHOLE_FILE } from '../core/money-file.ts';
import { amountStyle, readAmount } from '../core/read-amount.ts';
import {
  isSameAccount,
  sortedByDay,
  type DraftStatement,
  type StatementSetting,
} from './statement.ts';

const DAY = dayColumn([]);

/** What the readers of CAMT.053 and OFX share. Either file may hold several statements, of several accounts. */
export class BankFile {
  readonly findings: Findings;
  readonly draft: DraftStatement;
  /** How many entries have been met. An entry's count is its row. */
  row = 0;
  readonly #setting: StatementSetting;
  #otherAccount: string | undefined;
  #hasStatement = false;

  constructor(setting: StatementSetting) {
    this.#setting = setting;
    this.findings = new Findings(setting.currency);
    this.draft = { lines: [], findings: this.findings };
  }

  nextRow(): number {
    if (this.row >= MAX_IMPORT_ROWS) throw new ApiError('spreadsheet_too_long');
    return (this.row += 1);
  }

  /** Whether an account's statement is to be read. Where none was named, that is the first account's. */
  reads(account: string): boolean {
    const wanted = this.#setting.account ?? this.draft.account;
    if (wanted && account && !isSameAccount(wanted, account)) {
      this.#otherAccount ??= account;
      return false;
    }
    this.draft.account ||= account || null;
    this.#hasStatement = true;
    return true;
  }

  amount(column: 'amount' | 'balance', row: number, written: string): number | null {
    const { currency } = this.findings;
    // Neither format groups thousands, and OFX allows a decimal comma.
    const mark =
      this.#setting.choices?.decimal_mark ?? (written.includes(',') ? undefined : 'point');
    const style = amountStyle(currency, new Set(','), mark);
    return this.findings.take(row, column, written, readAmount(written, style));
  }

  /** The day at the bank, whatever its time zone. */
  day(row: number, written: string): string | null {
    const [, year, month, day] = /^(\d{4})-?(\d\d)-?(\d\d)/u.exec(written) ?? [];
    const setting = { dateOrder: 'day_first', today: this.#setting.today } as const;
    return this.findings.take(
      row,
      'date',
      written,
      DAY.read(year ? `${year}-${month}-${day}` : '?', setting),
    );
  }

  finish(isWhole: boolean): DraftStatement {
    const { findings, draft } = this;
    const wanted = this.#setting.account;
    if (!isWhole) findings.refuse(WHOLE_FILE, null, '', 'damaged_file');
    else if (this.#otherAccount && !(wanted && this.#hasStatement))
      findings.refuse(
        WHOLE_FILE,
        'account_number',
        this.#otherAccount,
        'other_account',
        wanted ?? draft.account ?? '',
      );
    else if (!this.#hasStatement) findings.refuse(WHOLE_FILE, null, '', 'no_statement');
    return { ...draft, lines: sortedByDay(draft.lines) };
  }
}
