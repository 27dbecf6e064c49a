import { eq, like, or, sql } from 'drizzle-orm';
import { parsePhone } from '#common/platform/phone.ts';
import { beginsWith, matchesWordPrefixes } from '#server/platform/db/text-search.ts';
import { matchEveryWord } from '#server/platform/lists/filters.ts';
import type { Search } from '#server/platform/lists/listing.ts';
import { hasListedName } from '#server/platform/lists/prefetch-ids.ts';
import { accounts } from './tables/accounts.ts';

/** Finds accounts by the words of a name, an address, or a number however typed. `byName` says that the list is in the order of names. */
export function searchAccounts(q: string, byName = false): Search {
  const phone = parsePhone(q);
  if (phone)
    return { anywhere: eq(accounts.phone, phone), indexed: () => [eq(accounts.phone, phone)] };
  const byEmail = beginsWith(accounts.email, q.toLowerCase());
  const digits = /^\+?0*(\d{2,})$/u.exec(q.replace(/[\s\p{Cf}\p{Pd}().]/gu, ''))?.[1];
  if (digits)
    return {
      anywhere: or(like(accounts.phone, `%${digits}%`), like(accounts.email, `%${digits}%`)),
      indexed: () => [
        byEmail,
        beginsWith(accounts.phone, `${q.startsWith('0') ? '+233' : '+'}${digits}`),
      ],
    };
  if (q.includes('@'))
    return {
      anywhere: sql`strpos(${accounts.email}, ${q.toLowerCase()}) > 0`,
      indexed: () => [byEmail],
    };
  return {
    anywhere: matchEveryWord(q, (pattern) =>
      or(like(accounts.searchName, pattern), like(accounts.email, pattern)),
    ),
    indexed: () => [
      byName ? hasListedName(accounts, q) : matchesWordPrefixes(accounts.searchName, q),
      byEmail,
    ],
  };
}
