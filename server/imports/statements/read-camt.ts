import { BankFile } from './bank-file.ts';
import { elementsAt, readXml, textAt, type XmlElement } from './read-xml.ts';
import {
  changeOf,
  draftLine,
  type DraftLine,
  type DraftStatement,
  type StatementSetting,
} from './statement.ts';

/** Opening, and previously closed, which German banks send for it. */
const OPENING = ['OPBD', 'PRCD'];
const CLOSING = ['CLBD'];
const NO_ID = /^(?:NOTPROVIDED|NONREF)$/u;

function idAt(element: XmlElement | undefined, path: string): string {
  return textAt(element, path).replace(NO_ID, '');
}

function accountOf(statement: XmlElement): string {
  return textAt(statement, 'Acct/Id/IBAN', 'Acct/Id/Othr/Id');
}

/** The mark says which way the money went, for a reversal too. */
function signedAmount(
  file: BankFile,
  column: 'amount' | 'balance',
  amount: XmlElement | undefined,
  mark: string,
): number | null {
  const written = amount?.text.trim() ?? '';
  const amountMinor = file.amount(column, file.row, written);
  if (amountMinor === null) return null;
  if (amountMinor >= 0 && (mark === 'CRDT' || mark === 'DBIT'))
    return mark === 'DBIT' ? 0 - amountMinor : amountMinor;
  file.findings.refuse(file.row, column, written, 'no_direction');
  return null;
}

/** What all the payments of an entry share. */
interface EntryFacts {
  id: string;
  description: string;
  isReversal: boolean;
}

/** From version 8, a party's name lies under `Pty`. */
function detailsOf(
  entry: EntryFacts,
  payment: XmlElement | undefined,
  amountMinor: number,
): Partial<DraftLine> {
  const isReversal = entry.isReversal || elementsAt(payment, 'RtrInf').length > 0;
  // A payment that is taken back keeps the roles that it had.
  const side = amountMinor > 0 === isReversal ? 'Cdtr' : 'Dbtr';
  const [parties] = elementsAt(payment, 'RltdPties');
  return {
    counterparty_name: textAt(parties, `${side}/Nm`, `${side}/Pty/Nm`),
    counterparty_number: textAt(parties, `${side}Acct/Id/IBAN`, `${side}Acct/Id/Othr/Id`),
    reference:
      textAt(payment, 'RmtInf/Ustrd', 'RmtInf/Strd/CdtrRefInf/Ref') ||
      idAt(payment, 'Refs/EndToEndId'),
    description: textAt(payment, 'AddtlTxInf') || entry.description,
    transaction_id: entry.id || idAt(payment, 'Refs/AcctSvcrRef'),
    is_reversal: isReversal,
  };
}

/** The amounts of an entry's several payments, if they are all stated and make up the entry. */
function splitBatch(
  file: BankFile,
  entry: XmlElement,
  payments: XmlElement[],
  entryMinor: number,
): number[] | undefined {
  const { findings, row } = file;
  const parts = payments.flatMap((payment) => {
    const amount = [
      ...elementsAt(payment, 'Amt'),
      ...elementsAt(payment, 'AmtDtls/TxAmt/Amt'),
    ].find(({ currency }) => currency === findings.currency);
    const mark = textAt(payment, 'CdtDbtInd') || (entryMinor < 0 ? 'DBIT' : 'CRDT');
    return (amount && signedAmount(file, 'amount', amount, mark)) ?? [];
  });
  const sumMinor = parts.reduce((sum, part) => sum + part, 0);
  const areStated = parts.length === payments.length;
  if (areStated && sumMinor === entryMinor) return parts;
  const hasCharges = [entry, ...payments].some((each) => elementsAt(each, 'Chrgs').length > 0);
  const amount = findings.figures(entryMinor);
  if (areStated && !hasCharges)
    findings.refuse(row, 'amount', amount, 'total_differs', findings.figures(sumMinor));
  else findings.warn(row, 'amount', amount, 'batch_kept', String(payments.length));
  return undefined;
}

function readEntry(file: BankFile, entry: XmlElement): DraftLine[] {
  const { findings, row } = file;
  const [amount] = elementsAt(entry, 'Amt');
  if (amount?.currency) findings.stateCurrency(row, amount.currency);
  const amountMinor = signedAmount(file, 'amount', amount, textAt(entry, 'CdtDbtInd'));
  if (amountMinor === null) return [];
  const status = textAt(entry, 'Sts/Cd', 'Sts');
  if (status !== '' && status !== 'BOOK') {
    findings.skip(row, status === 'INFO' ? 'note' : 'pending', amountMinor);
    return [];
  }
  const day = file.day(row, textAt(entry, 'BookgDt/Dt', 'BookgDt/DtTm', 'ValDt/Dt', 'ValDt/DtTm'));
  const payments = elementsAt(entry, 'NtryDtls/TxDtls');
  const head = {
    id: idAt(entry, 'AcctSvcrRef'),
    description: textAt(entry, 'AddtlNtryInf'),
    isReversal: /^(?:true|1)$/u.test(textAt(entry, 'RvslInd')),
  };
  const parts = payments.length > 1 ? splitBatch(file, entry, payments, amountMinor) : undefined;
  const only = payments.length > 1 ? undefined : payments[0];
  return (parts ?? [amountMinor]).map((partMinor, index) =>
    draftLine(row, partMinor, {
      ...detailsOf(head, parts ? payments[index] : only, partMinor),
      day,
    }),
  );
}

function balanceOf(
  file: BankFile,
  statement: XmlElement,
  codes: string[],
): { minor: number; day: string } | undefined {
  const { findings, row } = file;
  const balance = elementsAt(statement, 'Bal').find((each) =>
    codes.includes(textAt(each, 'Tp/CdOrPrtry/Cd')),
  );
  const [amount] = elementsAt(balance, 'Amt');
  if (!amount) return undefined;
  findings.currency ??= amount.currency ?? null;
  if (amount.currency && amount.currency !== findings.currency) {
    findings.warn(row, 'balance', `${amount.currency} ${amount.text.trim()}`, 'balance_currency');
    return undefined;
  }
  const minor = signedAmount(file, 'balance', amount, textAt(balance, 'CdtDbtInd'));
  return minor === null
    ? undefined
    : { minor, day: textAt(balance, 'Dt/Dt', 'Dt/DtTm').slice(0, 10) };
}

/** Each statement must lead from its opening balance to its closing one, and begin where the last ended. */
function closeStatement(file: BankFile, statement: XmlElement, lines: DraftLine[]): void {
  const { findings, draft, row } = file;
  const currency = textAt(statement, 'Acct/Ccy');
  if (currency && findings.isClean) findings.stateCurrency(row, currency);
  const [opening, closing] = [OPENING, CLOSING].map((codes) => balanceOf(file, statement, codes));
  const check = (at: number, statedMinor?: number, expectedMinor?: number | null): void => {
    if (statedMinor === undefined || typeof expectedMinor !== 'number') return;
    if (statedMinor !== expectedMinor && findings.isClean)
      findings.refuse(
        at,
        'balance',
        findings.figures(statedMinor),
        'balance_differs',
        findings.figures(expectedMinor),
      );
  };
  check(lines[0]?.row ?? row, opening?.minor, draft.closing_minor);
  check(row, closing?.minor, opening && opening.minor + changeOf(lines));
  if (draft.opening_minor === undefined) draft.opening_minor = opening?.minor ?? null;
  draft.holder ||= textAt(statement, 'Acct/Ownr/Nm') || null;
  draft.closing_minor = closing?.minor;
  draft.closing_on = closing?.day || null;
  for (const line of lines) draft.lines.push(line);
}

/** ISO 20022's bank to customer statement, in any version. */
export async function readCamt(xml: string, setting: StatementSetting): Promise<DraftStatement> {
  const file = new BankFile(setting);
  let lines: DraftLine[] = [];
  let isRead: boolean | undefined;
  const isWhole = await readXml(xml, (element, parents) => {
    const parent = parents.at(-1);
    if (element.name === 'Ntry' && parent?.name === 'Stmt') {
      file.nextRow();
      isRead ??= file.reads(accountOf(parent));
      if (isRead) for (const line of readEntry(file, element)) lines.push(line);
      return true;
    }
    if (element.name !== 'Stmt') return false;
    if (isRead ?? file.reads(accountOf(element))) closeStatement(file, element, lines);
    [lines, isRead] = [[], undefined];
    return true;
  });
  return file.finish(isWhole);
}
