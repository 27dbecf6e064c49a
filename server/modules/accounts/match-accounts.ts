import { eq, like, or, sql, type SQL } from 'drizzle-orm';
import { parsePhone } from '#common/phone.ts';
import { everyWord } from '../../lists/filters.ts';
import { accounts } from './tables.ts';

/** The accounts that a search finds: by the words of a name, an address, or a number however typed. */
export function matchAccounts(q: string): SQL | undefined {
  const phone = parsePhone(q);
  if (phone) return eq(accounts.phone, phone);
  const digits = /^\+?0*(\d{2,})$/u.exec(q.replace(/[\s\p{Cf}\p{Pd}().]/gu, ''))?.[1];
  if (digits) return or(like(accounts.phone, `%${digits}%`), like(accounts.email, `%${digits}%`));
  if (q.includes('@')) return sql`strpos(${accounts.email}, ${q.toLowerCase()}) > 0`;
  return everyWord(q, (pattern) =>
    or(like(accounts.searchName, pattern), like(accounts.email, pattern)),
  );
}
