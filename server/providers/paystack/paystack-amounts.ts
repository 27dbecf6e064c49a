import { CURRENCIES, isCurrency } from '#common/platform/money/currencies.ts';

/** Paystack counts in hundredths even where a currency has no parts, as with the CFA franc. */
function subunitsPerMinor(currency: string): number {
  return isCurrency(currency) ? 10 ** (2 - CURRENCIES[currency].decimals) : 1;
}

export function toSubunits(amountMinor: number, currency: string): number {
  return amountMinor * subunitsPerMinor(currency);
}

export function fromSubunits(subunits: number, currency: string): number {
  return Math.round(subunits / subunitsPerMinor(currency));
}
