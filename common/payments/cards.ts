export interface CardExpiry {
  expMonth: number;
  expYear: number;
}

/** A card works until the end of the month that is printed on it. */
export function isExpiredOn({ expMonth, expYear }: CardExpiry, day: string): boolean {
  return day.slice(0, 7) > `${expYear}-${String(expMonth).padStart(2, '0')}`;
}

/** `Visa ••• 4081`. */
export function cardLabel({ brand, last4 }: { brand: string; last4: string }): string {
  return `${brand.replace(/^./u, (first) => first.toUpperCase())} ••• ${last4}`.trim();
}
