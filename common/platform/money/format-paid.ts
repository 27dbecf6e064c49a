import { isCurrency } from './currencies.ts';
import { formatMoney } from './format-money.ts';

/** Money that is owed back can be in a currency that is none of ours. The gateway counts all in hundredths. */
export function formatPaid(amountMinor: number, currency: string): string {
  return isCurrency(currency)
    ? formatMoney(amountMinor, currency)
    : `${currency} ${(amountMinor / 100).toLocaleString('en-US', { minimumFractionDigits: 2 })}`;
}
