export const CURRENCY_CODES = ['GHS', 'NGN', 'KES', 'ZAR', 'XOF', 'USD'] as const;
export type Currency = (typeof CURRENCY_CODES)[number];

export interface CurrencyRules {
  symbol: string;
  /** Digits after the decimal point: 100 pesewas make a cedi, and the CFA franc has no parts. */
  decimals: number;
  /** The least that the gateway will charge. */
  minGiftMinor: number;
  /** Above this, a gift is taken for a slip of the thumb. */
  maxGiftMinor: number;
}

export const CURRENCIES: Record<Currency, CurrencyRules> = {
  GHS: { symbol: 'GH₵', decimals: 2, minGiftMinor: 10, maxGiftMinor: 100_000_00 },
  NGN: { symbol: '₦', decimals: 2, minGiftMinor: 50_00, maxGiftMinor: 10_000_000_00 },
  KES: { symbol: 'KSh', decimals: 2, minGiftMinor: 3_00, maxGiftMinor: 1_000_000_00 },
  ZAR: { symbol: 'R', decimals: 2, minGiftMinor: 1_00, maxGiftMinor: 200_000_00 },
  XOF: { symbol: 'CFA', decimals: 0, minGiftMinor: 1, maxGiftMinor: 5_000_000 },
  USD: { symbol: 'US$', decimals: 2, minGiftMinor: 2_00, maxGiftMinor: 10_000_00 },
};

/** Only Ghanaian wallets can be prompted directly. */
export const MOBILE_MONEY_CURRENCY: Currency = 'GHS';

/** What the give form offers at one tap, in whole units. */
export const SUGGESTED_AMOUNTS: Record<Currency, readonly number[]> = {
  GHS: [10, 20, 50, 100],
  NGN: [500, 1000, 2000, 5000],
  KES: [100, 200, 500, 1000],
  ZAR: [20, 50, 100, 200],
  XOF: [500, 1000, 2000, 5000],
  USD: [10, 20, 50, 100],
};

export function isCurrency(value: unknown): value is Currency {
  return CURRENCY_CODES.some((code) => code === value);
}
