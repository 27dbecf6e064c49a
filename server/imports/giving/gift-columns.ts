import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import {
  among,
  choiceColumn,
  isNo,
  isYes,
  listed,
  textColumn,
  without,
} from '../core/column-types.ts';
import { CellProblem, type ImportColumn } from '../core/import-kind.ts';
import {
  amountColumn,
  CURRENCY,
  dayColumn,
  remarkColumn,
  STATUS_WORDS,
  statusColumn,
} from '../core/money-columns.ts';
import { isNoDate } from '../core/read-date.ts';
import { ID } from '../members/member-cells.ts';
import { MEMBER_COLUMNS } from '../members/member-columns.ts';

const METHOD_WORDS = {
  cash: listed('bar, Bargeld, espèces, dinheiro, numerário'),
  cheque: listed('check, chq, Scheck'),
  card: listed(
    'credit card, debit card, creditcard, credit, apple pay, google pay, Karte, Kreditkarte, carte, cartão',
  ),
  bank: listed(`ach, eft, bank transfer, bank account, bank draft, direct debit, standing order,
    transfer, wire, sepa, Überweisung, Lastschrift, virement, transferência`),
  wallet: listed('mobile money, momo, mtn momo, m-pesa, telecel cash, wallet transfer'),
  other: [],
};
export type PastMethod = keyof typeof METHOD_WORDS;
const METHOD = choiceColumn(METHOD_WORDS, []);

/** CiviCRM keeps these among its contributions. */
export const isNotGiving = among(listed('event fee, event fees'));
export const mayNotBeGiving = among(listed('member dues, membership dues, membership fee'));
export const FUND_MEANINGS = ['giving', 'not_giving'];

/** A roll's column, which a list of gifts may call its donor's. */
function giverColumn(column: ImportColumn, more: string, ...unwanted: string[]): ImportColumn {
  return {
    ...column,
    required: undefined,
    aliases: [...column.aliases, ...(more ? listed(more) : [])],
    namesBeside: (names) => without(names, ...unwanted),
  };
}

/** With the keys of a roll's columns, so that a giver is matched as a roll's row is. */
export const GIVER_COLUMNS = {
  // In a list of gifts, a bare `ID` may be the gift's, and a card is a bank's.
  member_number: giverColumn(
    MEMBER_COLUMNS.member_number,
    'donor number, giving number, fam_envelope, external identifier',
    'id',
    'card number',
    'card no',
    'card id',
    'card code',
  ),
  name: giverColumn(
    MEMBER_COLUMNS.name,
    'donor name, donor, giver name, giver, contributor, display name, contact name, Spender, donateur, doador',
  ),
  title: MEMBER_COLUMNS.title,
  first_name: giverColumn(MEMBER_COLUMNS.first_name, 'donor first name'),
  middle_name: MEMBER_COLUMNS.middle_name,
  last_name: giverColumn(MEMBER_COLUMNS.last_name, 'donor last name'),
  suffix: MEMBER_COLUMNS.suffix,
  phone: giverColumn(MEMBER_COLUMNS.phone, 'donor phone'),
  email: giverColumn(MEMBER_COLUMNS.email, 'donor email'),
  address: remarkColumn(listed('fam_Address1, street address, address 1, donor address')),
  household: MEMBER_COLUMNS.household,
  household_id: MEMBER_COLUMNS.household_id,
  source_id: giverColumn(MEMBER_COLUMNS.source_id, 'donor id, giver id', 'id'),
  entry_id: MEMBER_COLUMNS.entry_id,
};

const fund: ImportColumn = {
  ...textColumn(
    MAX_NAME_LENGTH,
    listed(`fund name, funds, fun_Name, offering type, giving type, designation, financial type,
      category, purpose, Zweck`),
  ),
  askAmong: FUND_MEANINGS,
};

const method: ImportColumn<PastMethod> = {
  aliases: listed(
    'payment method, payment type, plg_method, paid by, payment instrument, method id, mode',
  ),
  lenient: true,
  read(cell, setting) {
    const known = METHOD.read(cell, setting);
    return known instanceof CellProblem ? 'other' : known;
  },
};

/** Anything but a no is a yes, such as the date on which it was refunded. */
function flagColumn(aliases: string): ImportColumn<'yes'> {
  return {
    aliases: listed(aliases),
    read: (cell) => (isNo(cell) || isNoDate(cell) ? null : 'yes'),
  };
}

/** A spreadsheet may have taken `1042` for an amount, and grouped its thousands. */
function serialColumn(aliases: string): ImportColumn {
  return {
    aliases: listed(aliases),
    read: (cell, setting) => ID.read(cell.replace(/^(\d{1,3})[,. ](\d{3})$/u, '$1$2'), setting),
  };
}

const COVERED_AMOUNT = amountColumn([]);

/** A row for each gift, or for each fund of a gift. Of two that could take a title, the earlier has it. */
export const GIFT_COLUMNS = {
  date: {
    ...dayColumn(
      listed(`received date, date received, receive date, contribution date, gift date, donation date,
        giving date, date given, plg_date, transaction date, payment date, received at, Buchungstag`),
    ),
    required: true as const,
  },
  amount: {
    ...amountColumn(
      listed(`total amount, gross amount, gross, gift amount, donation amount, contribution amount,
        plg_amount, total, year total, grand total, Summe, Gesamt, montante`),
    ),
    required: true as const,
  },
  fee: amountColumn(listed('fees, fee amount, processing fee, transaction fee')),
  net_amount: amountColumn(listed('net')),
  /** A yes, or how much of the amount was added for the fee. */
  fee_covered: {
    aliases: listed('covered fees, covered fee, fees covered, cover fees'),
    read: (cell, setting) =>
      isYes(cell) ? 'yes' : isNo(cell) ? null : COVERED_AMOUNT.read(cell, setting),
  } satisfies ImportColumn,
  currency: CURRENCY,
  fund,
  method,
  status: statusColumn(
    {
      ...STATUS_WORDS,
      completed: [...STATUS_WORDS.completed, 'payment'],
      refunded: listed(
        'refund, chargeback, charged back, reversed, returned, bounced, erstattet, remboursé, reembolsado',
      ),
      pledged: listed('pledge, template'),
    },
    listed('contribution status, payment status, transaction status, plg_PledgeOrPayment'),
  ),
  refunded: flagColumn(
    'is refunded, refund date, refunded at, cancelled / refunded date, cancel date',
  ),
  refunded_amount: amountColumn(listed('refund amount, amount refunded')),
  is_test: flagColumn('test, test mode'),
  gift_id: serialColumn('donation id, contribution id, payment id, transaction id, plg_GroupKey'),
  cheque_number: {
    ...serialColumn('check number, check no, check, cheque no, cheque, plg_CheckNo'),
    lenient: true,
  } satisfies ImportColumn,
  batch: remarkColumn(listed('batch number, batch id, batch name, plg_depID, deposit id')),
  note: remarkColumn(listed('notes, memo, comment, comments, plg_comment')),
  ...GIVER_COLUMNS,
};

/** A tithe book's, beside its months. Its amount is each row's total. */
export const BOOK_COLUMNS = {
  amount: { ...GIFT_COLUMNS.amount, required: undefined },
  currency: CURRENCY,
  fund,
  year: {
    aliases: [],
    read: (cell) => /^((?:19|20)\d\d)(?:\.0)?$/u.exec(cell)?.[1] ?? new CellProblem('no_year'),
  } satisfies ImportColumn,
  ...GIVER_COLUMNS,
  member_number: MEMBER_COLUMNS.member_number,
};
