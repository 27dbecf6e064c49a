import { foldName } from '#common/platform/fold-name.ts';
import type { GridLine } from './grid.ts';

/** What a file may say above or below its table, by the folded words that introduce it. */
const LABELS = {
  currency: '(?:account )?currency(?: code)?|ccy|wahrung|waehrung|devise|moeda',
  account: `(?:account|acct|a c|wallet) (?:number|no)|account|iban|short ?code|msisdn|till number
    |konto(?:nummer)?|(?:numero|n) de compte|(?:numero|no) d[ae] conta`,
  holder: '(?:account|customer) (?:name|holder)|kontoinhaber|titulaire|titular',
  opening: `(?:opening|beginning|starting|previous) (?:book |ledger )?balance|(?:bal|balance) b f|b f
    |(?:balance )?brought forward|anfangssaldo|alter (?:kontostand|saldo)|solde (?:initial|precedent)
    |ancien solde|saldo (?:inicial|anterior)`,
  closing: `(?:closing|ending|final) (?:book |ledger )?balance|(?:bal|balance) c f|c f
    |(?:balance )?carried forward|endsaldo|schlusssaldo|neuer (?:kontostand|saldo)|solde final
    |nouveau solde|saldo final`,
  total_in: 'total (?:credits?|paid in|deposits|money in)',
  total_out: 'total (?:debits?|paid out|withdrawn|withdrawals|money out)',
};
export type FactName = keyof typeof LABELS;

/** A label may go on to name its day or currency. */
const DETAIL =
  '(?: (?:as (?:at|of)|at|on|am|vom|au|em))?(?: \\d{1,4}(?: \\w{1,9}){0,3})?(?: [a-z]{3}(?<!fee|tax))?';
const PATTERNS = Object.entries(LABELS).map(([name, words]) => {
  const detail = ['currency', 'account', 'holder'].includes(name) ? '' : DETAIL;
  return [
    name as FactName,
    new RegExp(`^(?:${words.replace(/\n */gu, '')})${detail}$`, 'u'),
  ] as const;
});
const LONGEST_LABEL = 60;

export interface StatedFact {
  name: FactName;
  row: number;
  value: string;
}

export function factNamed(label: string): FactName | undefined {
  if (label.length > LONGEST_LABEL) return undefined;
  const folded = foldName(label);
  return PATTERNS.find(([, pattern]) => pattern.test(folded))?.[0];
}

/** Each label with its value, which follows a colon or is in the next filled cell. */
export function factsIn({ row, cells }: GridLine): StatedFact[] {
  const parts = cells
    .flatMap((cell) => cell.split(/(?<!\d):|:(?!\d)/u, 2))
    .map((part) => part.trim())
    .filter(Boolean);
  return parts.flatMap((label, index) => {
    const [name, value] = [factNamed(label), parts[index + 1]];
    return name && value && !factNamed(value) ? { name, row, value } : [];
  });
}
