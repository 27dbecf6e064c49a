import { envelope } from './replies.ts';

const PAGE_SIZE = 4;

// The wallets' codes are Paystack's. The banks are invented.
export const BANKS = [
  ['MTN', 'MTN', 'mobile_money'],
  ['VOD', 'Telecel', 'mobile_money'],
  ['ATL', 'AT Money', 'mobile_money'],
  ['001', 'Test Bank', 'ghipss'],
  ['900100', 'Sandbox Commercial Bank', 'ghipss'],
  ['900200', 'Sandbox Rural Bank', 'ghipss'],
].map(([code, name, type], index) => ({
  id: index + 1,
  name,
  code,
  type,
  active: true,
  is_deleted: false,
  country: 'Ghana',
  currency: 'GHS',
}));

/** Pages by cursor are short, so that a client that does not follow them is found out. */
export function listBanks(query: Record<string, string | undefined>): object {
  const { currency = 'GHS', type, next, use_cursor: useCursor } = query;
  const banks = BANKS.filter((bank) => bank.currency === currency && (!type || bank.type === type));
  if (useCursor !== 'true') return envelope('Banks retrieved', banks);
  const start = Number(next ?? 0);
  const end = start + PAGE_SIZE;
  const meta = {
    next: end < banks.length ? String(end) : null,
    previous: null,
    perPage: PAGE_SIZE,
  };
  return envelope('Banks retrieved', banks.slice(start, end), meta);
}
