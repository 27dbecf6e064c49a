import type { Currency } from '#common/platform/money/currencies.ts';
import { currentLanguage } from '#src/lib/i18n.ts';

export function currencyLabel(currency: Currency): string {
  const name = new Intl.DisplayNames(currentLanguage(), { type: 'currency' }).of(currency);
  return `${name} (${currency})`;
}
