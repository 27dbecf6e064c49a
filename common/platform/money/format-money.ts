import { CURRENCIES, type Currency } from './currencies.ts';

/** `1,250.00`: en-US digits in every language. */
export function formatAmount(amountMinor: number, currency: Currency): string {
  const { decimals } = CURRENCIES[currency];
  const digits = String(Math.abs(amountMinor)).padStart(decimals + 1, '0');
  const whole = digits.slice(0, digits.length - decimals).replace(/\B(?=(?:\d{3})+$)/gu, ',');
  const fraction = decimals > 0 ? `.${digits.slice(-decimals)}` : '';
  return `${amountMinor < 0 ? '-' : ''}${whole}${fraction}`;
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
