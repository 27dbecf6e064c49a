import { foldName } from '#common/platform/fold-name.ts';
import { MOBILE_MONEY_CURRENCY, type Currency } from '#common/platform/money/currencies.ts';
import { parseGhanaMobile, toNationalGhana } from '#common/platform/phone.ts';
import type { GatewayBank } from '#server/providers/gateway.ts';

type Named = Pick<GatewayBank, 'code' | 'name'>;

/** What people still call the networks, by the gateway's codes. */
const FORMER_NAMES = new Map([
  ['vodafone', 'vod'],
  ['telecel', 'vod'],
  ['airteltigo', 'atl'],
  ['airtel', 'atl'],
  ['tigo', 'atl'],
  ['at', 'atl'],
]);
const FILLERS = /\b(?:ltd|limited|plc|ghana|momo|mobile|money|cash)\b| /gu;

export function withoutLeadingZeros(typed: string): string {
  return typed.replace(/^0+(?=\d)/u, '');
}

/** Finds a bank by its code or its name, as either stands in a spreadsheet. */
export function bankFinder<Bank extends Named>(banks: Bank[]): (typed: string) => Bank | undefined {
  const keyOf = (words: string): string =>
    withoutLeadingZeros(foldName(words).replace(FILLERS, ''));
  const keyed = banks.map((bank) => ({ bank, keys: [keyOf(bank.code), keyOf(bank.name)] }));
  return (typed) => {
    const exact = banks.find(({ code, name }) => code === typed || name === typed);
    if (exact) return exact;
    const key = keyOf(typed);
    const fitting = keyed.filter(
      ({ keys }) => keys.includes(key) || keys[0] === FORMER_NAMES.get(key),
    );
    return fitting.length === 1 ? fitting[0]?.bank : undefined;
  };
}

/** An account's number as the gateway takes it, or null if it cannot be one. */
export function parseAccountNumber(
  typed: string,
  kind: GatewayBank['kind'] | undefined,
  currency: Currency,
): string | null {
  const wallet = kind === 'mobile_money' && currency === MOBILE_MONEY_CURRENCY;
  const phone = wallet ? parseGhanaMobile(typed) : null;
  if (wallet) return phone && toNationalGhana(phone);
  const number = typed.replace(/^\+|[\s-]/gu, '');
  return /^[A-Za-z\d]{5,34}$/u.test(number) ? number : null;
}

/** Whether two numbers differ in no more than what a spreadsheet does to them. */
export function isSameNumber(one: string, other: string): boolean {
  const plain = (number: string): string => parseGhanaMobile(number) ?? withoutLeadingZeros(number);
  return plain(one) === plain(other);
}
