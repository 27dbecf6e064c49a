import { CURRENCIES, type Currency } from './currencies.ts';

/** `1250.00`, for a program to read. */
export function formatUngrouped(amountMinor: number, currency: Currency): string {
  const { decimals } = CURRENCIES[currency];
  const digits = String(Math.abs(amountMinor)).padStart(decimals + 1, '0');
  const fraction = decimals > 0 ? `.${digits.slice(-decimals)}` : '';
  return `${amountMinor < 0 ? '-' : ''}${digits.slice(0, digits.length - decimals)}${fraction}`;
}

/** `1,250.00`: en-US digits in every language. */
export function formatAmount(amountMinor: number, currency: Currency): string {
  return formatUngrouped(amountMinor, currency).replace(/\B(?=(?:\d{3})+\b)/gu, ',');
}

/** `GH₵ 1,250.00`, held together by a no-break space. */
export function formatMoney(amountMinor: number, currency: Currency): string {
  const sign = amountMinor < 0 ? '-' : '';
  return `${sign}${CURRENCIES[currency].symbol}\u00A0${formatAmount(Math.abs(amountMinor), currency)}`;
}

/** `GHS 1,250.00`, for places that cannot show a symbol, such as an SMS. */
export function formatMoneyPlainly(amountMinor: number, currency: Currency): string {
  return `${currency} ${formatAmount(amountMinor, currency)}`;
}
