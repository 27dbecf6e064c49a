import type { CountryCode } from 'libphonenumber-js/max';
import { phoneIn } from '#server/platform/read-contact.ts';
import type { DraftLine } from './statement.ts';

type Counterparty = Pick<DraftLine, 'counterparty_name' | 'counterparty_number'>;

/** MTN writes a wallet as `FRI:233240000000/MSISDN`. */
const WRAPPED = /^(?:FRI|ID):(.+?)(?:\/\w+)?$/iu;
const NUMBER = /(?<![\p{L}\d])\+?\d[\d*]{3,}\d(?![\p{L}\d])/u;

/** A phone number as `+…`, and any other number as it is. */
export function readPartyNumber(written: string, country: CountryCode | undefined): string {
  const number = written.replace(WRAPPED, '$1').replaceAll(' ', '');
  if (!/^\+?\d{9,15}$/u.test(number)) return number;
  // Wallets write a country's code without its plus.
  const abroad = /^[1-9]\d{10}/u.test(number) ? phoneIn(country, `+${number}`) : null;
  return abroad ?? (/^[0+]/u.test(number) ? phoneIn(country, number) : null) ?? number;
}

/** Parts `233240000000 - AMA OWUSU` or `AMA OWUSU (233240000000)`. */
export function splitCounterparty(written: string, country: CountryCode | undefined): Counterparty {
  const number = NUMBER.exec(written)?.[0];
  const name = written
    .replace(NUMBER, '')
    .replace(/\( ?\)/u, '')
    .replace(/^[ ,.-]+|(?<![ ,.-])[ ,.-]+$/gu, '');
  return {
    counterparty_name: name || null,
    counterparty_number: number === undefined ? null : readPartyNumber(number, country),
  };
}
