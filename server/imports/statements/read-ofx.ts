import { BankFile } from './bank-file.ts';
import { readXml, textAt, type XmlElement } from './read-xml.ts';
import { draftLine, type DraftStatement, type StatementSetting } from './statement.ts';

/** Of a bank account, and of a credit card. */
const STATEMENTS = new Set(['STMTRS', 'CCSTMTRS']);
/** OFX has fewer than 1,000 elements that hold others. */
const MOST_NAMES = 5000;

const ELEMENT = /<([\w.]{1,40})>([^<]*)(<\/\1>|(?=<!\[CDATA\[))?/gu;
const STRAY_BRACKET = /<(?![!?]|\/?[\w.]{1,40}(?: ?\/)?>)/gu;

/** OFX 1 is SGML, which closes only the elements that hold others. This closes the rest. */
function closerFor(ofx: string): (chunk: string) => string {
  const closed = new Set<string>();
  for (const [, name = ''] of ofx.matchAll(/<\/([\w.]{1,40})>/gu))
    if (closed.add(name).size > MOST_NAMES) break;
  const close = (whole: string, name: string, text: string, end?: string): string =>
    end !== undefined || (closed.has(name) && text.trim() === '') ? whole : `${whole}</${name}>`;
  return (chunk) => chunk.replace(STRAY_BRACKET, '&lt;').replace(ELEMENT, close);
}

function accountOf(statement: XmlElement): string {
  return textAt(statement, 'BANKACCTFROM/ACCTID', 'CCACCTFROM/ACCTID');
}

function readTransaction(file: BankFile, entry: XmlElement): void {
  const { findings, row } = file;
  // `ORIGCURRENCY` only says what an amount was before it was converted.
  const currency = textAt(entry, 'CURRENCY/CURSYM');
  if (currency) findings.stateCurrency(row, currency);
  const corrected = textAt(entry, 'CORRECTFITID');
  if (corrected) findings.refuse(row, 'transaction_id', corrected, 'corrects_earlier');
  const written = textAt(entry, 'TRNAMT');
  const amountMinor = file.amount('amount', row, written);
  const day = file.day(row, textAt(entry, 'DTPOSTED'));
  if (amountMinor === null) return;
  // The sign is what counts. A bank that leaves it out would turn payments into gifts.
  if (amountMinor > 0 && textAt(entry, 'TRNTYPE') === 'DEBIT')
    findings.refuse(row, 'amount', written, 'both_directions');
  file.draft.lines.push(
    draftLine(row, amountMinor, {
      day,
      counterparty_name: textAt(entry, 'NAME', 'PAYEE/NAME'),
      counterparty_number: textAt(entry, 'BANKACCTTO/ACCTID'),
      reference: textAt(entry, 'CHECKNUM', 'REFNUM').replace(/^0+$/u, ''),
      description: textAt(entry, 'MEMO'),
      transaction_id: textAt(entry, 'FITID'),
    }),
  );
}

/** OFX 1 or 2. It has no opening balance, so nothing proves its lines. */
export async function readOfx(ofx: string, setting: StatementSetting): Promise<DraftStatement> {
  const file = new BankFile(setting);
  const { findings, draft } = file;
  let isRead: boolean | undefined;
  const open = (statement: XmlElement): boolean => {
    const currency = textAt(statement, 'CURDEF');
    const isWanted = file.reads(accountOf(statement));
    if (isWanted && currency) findings.stateCurrency(file.row, currency);
    return isWanted;
  };
  const take = (element: XmlElement, parents: XmlElement[]): boolean => {
    if (element.name === 'STMTTRN' || element.name === 'STMTTRNP') {
      const statement = parents.find(({ name }) => STATEMENTS.has(name));
      const row = file.nextRow();
      if (!statement || !(isRead ??= open(statement))) return true;
      if (element.name === 'STMTTRN') readTransaction(file, element);
      else findings.skip(row, 'pending');
      return true;
    }
    if (!STATEMENTS.has(element.name)) return false;
    const balance = textAt(element, 'LEDGERBAL/BALAMT');
    if ((isRead ?? open(element)) && balance) {
      draft.closing_minor = file.amount('balance', file.row, balance);
      draft.closing_on = /^(\d{4})(\d\d)(\d\d)/u
        .exec(textAt(element, 'LEDGERBAL/DTASOF'))
        ?.slice(1)
        .join('-');
    }
    isRead = undefined;
    return true;
  };
  const body = ofx.slice(ofx.search(/<OFX[\s>]/iu)).replace(/^<OFX[^>]*>/iu, '<OFX>');
  const isWhole = await readXml(body, take, closerFor(body));
  // In a file that is cut short, what was left open has been closed above.
  return file.finish(isWhole && /<\/OFX>/iu.test(ofx));
}
