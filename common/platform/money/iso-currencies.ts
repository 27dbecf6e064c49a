/**
 * ISO 4217's currencies that do not have two decimals. `Intl` is not asked: it gives the decimals
 * that shops show, which differ for some and change between versions.
 */
const CODES_BY_DECIMALS = {
  0: 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF',
  3: 'BHD IQD JOD KWD LYD OMR TND',
  4: 'CLF UYW',
};
const DECIMALS = new Map(
  Object.entries(CODES_BY_DECIMALS).flatMap(([decimals, codes]) =>
    codes.split(' ').map((code) => [code, Number(decimals)] as const),
  ),
);
const NAMES = new Intl.DisplayNames('en', { type: 'currency', fallback: 'none' });

/** Such as `US Dollar`. Undefined for what is no currency's code. */
export function currencyName(code: string): string | undefined {
  return /^[A-Z]{3}$/u.test(code) ? NAMES.of(code) : undefined;
}

export function isIsoCurrency(code: string): boolean {
  return currencyName(code) !== undefined;
}

/** Two, where the currency is not known. */
export function decimalsOf(code: string | null): number {
  return DECIMALS.get(code ?? '') ?? 2;
}
