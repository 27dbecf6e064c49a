import type { ImportColumnKey } from '#common/imports/imports.ts';
import { digitsColumn, listed, without } from '../core/column-types.ts';
import { titleKey } from '../core/find-table.ts';
import type { ImportColumn } from '../core/import-kind.ts';
import {
  amountColumn,
  CURRENCY,
  dayColumn,
  remarkColumn,
  STATUS_WORDS,
  statusColumn,
} from '../core/money-columns.ts';
import { readPartyNumber } from './counterparty.ts';

export const DIRECTION = statusColumn(
  {
    in: listed(`credit, cr, c, crdt, deposit, incoming, received, H, Haben, Gutschrift, Eingang,
      crédit, crédito, entrada`),
    out: listed(`debit, dr, d, db, dbit, withdrawal, outgoing, sent, S, Soll, Belastung, Ausgang,
      débit, débito, saída`),
  },
  listed(`dr/cr, cr/dr, d/c, c/d, debit/credit, credit/debit, credit debit indicator, in/out,
    dr/cr indicator, S/H, Soll/Haben, Soll/Haben-Kennzeichen, sens`),
);

function partyNumberColumn(aliases: string): ImportColumn {
  return {
    ...digitsColumn(listed(aliases), (digits, { country }) => readPartyNumber(digits, country)),
    lenient: true,
  };
}

const STATUS = statusColumn(STATUS_WORDS, listed('transaction status, state'));

/** Of two that could take a title, the earlier has it. */
export const STATEMENT_COLUMNS = {
  date: {
    ...dayColumn(
      listed(`booking date, posting date, post date, posted date, date posted, transaction date,
        trans date, tran date, txn date, trn date, entry date, completion time, date time,
        date and time, transaction time, Buchungstag, Buchungsdatum, Buchung, date opération,
        date d'opération, date de l'opération, date comptable, data movimento, data mov,
        data lançamento, data da operação, completed date, timestamp, value date, Valutadatum,
        Wertstellung, date de valeur, data valor`),
    ),
    required: true as const,
  },
  amount: {
    ...amountColumn(listed('transaction amount, amt, gross, Umsatz, montante, importância')),
    required: true as const,
    orElse: ['debit', 'credit'] satisfies ImportColumnKey[],
  },
  debit: amountColumn(
    listed(`debits, debit amount, amount debited, dr, dr amount, withdrawal, withdrawals, withdrawn,
      withdrawal amount, paid out, out, Soll, Belastung, Ausgang, débit, débit euros, débito`),
  ),
  credit: amountColumn(
    listed(`credits, credit amount, amount credited, cr, cr amount, deposit, deposits, deposit amount,
      lodgement, lodgements, paid in, in, Haben, Gutschrift, Eingang, crédit, crédit euros, crédito`),
  ),
  direction: DIRECTION,
  fee: {
    ...amountColumn(listed('fees, charge, charges, transaction fee, e-levy, levy, tax, Gebühren')),
    repeats: true as const,
  },
  balance_before: amountColumn(listed('bal before, previous balance, opening balance'), 'balance'),
  balance: amountColumn(
    listed(`bal after, balance after, running balance, running bal, bal, closing balance,
      new balance, book balance, ledger balance, account balance, Saldo, Saldo nach Buchung,
      saldo contabilístico`),
    'balance',
  ),
  currency: CURRENCY,
  status: {
    ...STATUS,
    namesBeside: (names, has) => (has('Auftragskonto') ? [...names, 'info'] : names),
  } satisfies typeof STATUS,
  transaction_id: digitsColumn(
    listed(
      `financial transaction id, f_id, receipt no, receipt number, trans id, txn id, fitid, id`,
    ),
    (id) => id.replaceAll(' ', ''),
  ),
  account_number: {
    ...digitsColumn(listed('Auftragskonto, IBAN Auftragskonto, account no'), (number) => number),
    lenient: true,
    // German banks mean the other side's by it.
    namesBeside: (names) => without(names, 'Kontonummer'),
  } satisfies ImportColumn,
  counterparty: remarkColumn(
    listed(`counterparty name, other party info, other party, payee, payer, payer name, name,
      beneficiary, Beguenstigter/Zahlungspflichtiger, Begünstigter/Zahlungspflichtiger,
      Name Zahlungsbeteiligter, Auftraggeber/Empfänger, Empfänger, Auftraggeber, bénéficiaire`),
  ),
  counterparty_number: partyNumberColumn(`counterparty account, counterparty iban, Kontonummer/IBAN,
    IBAN Zahlungsbeteiligter, Kontonummer, iban, phone, phone number, mobile number, msisdn`),
  from_name: remarkColumn(listed('sender name, sender')),
  from_number: partyNumberColumn('from no, from, sender number'),
  from_fee: amountColumn([]),
  to_name: remarkColumn(listed('recipient name, recipient, receiver name, receiver')),
  to_number: partyNumberColumn('to no, to, recipient number'),
  to_fee: amountColumn([]),
  reference: {
    ...remarkColumn(
      listed(`ref, ref no, reference no, reference number, payment reference, transaction reference,
        to message, message, Verwendungszweck, cheque no, cheque number, check number, chq no`),
    ),
    // What a payer types as the account at M-Pesa's Pay Bill.
    namesBeside: (names, has) => (has('other party info') ? [...names, titleKey('A/C No')] : names),
  } satisfies ImportColumn,
  description: remarkColumn(
    listed(`narration, narrative, details, transaction details, transaction description, particulars,
      Buchungstext, libellé, descritivo, histórico, remarks, memo`),
  ),
  transaction_type: remarkColumn(listed('type, trans type, reason type, Umsatzart')),
};

export type StatementColumns = typeof STATEMENT_COLUMNS;
