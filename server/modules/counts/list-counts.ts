import { and, eq, inArray, like, ne, or, sql } from 'drizzle-orm';
import type { ParsedInput } from '#common/api/call.ts';
import type { ShownCount } from '#common/api/count-fields.ts';
import { exportCounts, type CountFilters } from '#common/api/counts.ts';
import type { Download } from '#common/api/fields.ts';
import { walletIdOf } from '#common/counts/sheet.ts';
import type { LocalContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import { beginsWords, folded } from '../../db/words.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { amongFound } from '../../lists/among.ts';
import { exportList, fileName, type ExportColumn } from '../../lists/export-list.ts';
import { equals, everyWord, withinDays } from '../../lists/filters.ts';
import type { Listing, Search } from '../../lists/listing.ts';
import type { Principal } from '../../principal.ts';
import { auditExport } from '../audit/record-audit.ts';
import { nameChurch } from '../churches/find-church.ts';
import { inReach, type Reach } from '../churches/reach.ts';
import { atChurchesFound, atChurchNamed } from '../churches/search-churches.ts';
import { churches } from '../churches/tables.ts';
import { translatorFor, type WordingKey } from '../messages/translate.ts';
import { BANKED_MINOR, COUNTING, nameAccounts } from './count-store.ts';
import { worksAt } from './own-church.ts';
import { counts } from './tables.ts';

export async function loadCounts(db: Db, ids: string[]): Promise<ShownCount[]> {
  const {
    id,
    status,
    day,
    postedDay,
    service,
    currency,
    totals,
    version,
    firstBy,
    firstAt,
    secondBy,
    secondAt,
  } = counts;
  const rows = await db
    .select({
      shown: { _id: id, status, day, posted_day: postedDay, service, currency, version },
      signed: { firstBy, firstAt, secondBy, secondAt },
      totals,
      banked: BANKED_MINOR,
      church: churches,
    })
    .from(counts)
    .innerJoin(churches, eq(churches.id, counts.churchId))
    .where(inArray(id, ids));
  const nameOf = await nameAccounts(
    db,
    rows.flatMap(({ signed }) => (signed ? [signed.firstBy, signed.secondBy] : [])),
  );
  const signature = (by?: string | null, at?: Date | null): ShownCount['first'] =>
    by && at ? { _id: by, name: nameOf(by), at: at.toISOString() } : null;
  return rows.map((row) => ({
    ...row.shown,
    ...row.totals,
    church: nameChurch(row.church),
    banked_minor: row.banked,
    first: signature(row.signed?.firstBy, row.signed?.firstAt),
    second: signature(row.signed?.secondBy, row.signed?.secondAt),
  }));
}

function searchCounts(db: Db, q: string): Search {
  const byWalletId = sql`${counts.id} in (select count_id from count_wallet_ids where wallet_id = ${walletIdOf({ reference: q })})`;
  return {
    anywhere: or(
      byWalletId,
      everyWord(q, (pattern) =>
        or(like(folded(counts.service), pattern), atChurchNamed(counts.churchId, pattern)),
      ),
    ),
    indexed: async () => [
      byWalletId,
      await amongFound(db, counts, beginsWords(folded(counts.service), q)),
      await atChurchesFound(db, counts.churchId, q),
    ],
  };
}

/** A draft is its own church's business. */
export function countListing(
  db: Db,
  principal: Principal,
  reach: Reach,
  filters: CountFilters,
): Listing<ShownCount> {
  const { q, status, sort } = filters;
  const own = worksAt(principal, COUNTING, reach.church.id);
  return {
    table: counts,
    scope: and(
      inReach(counts, reach),
      or(ne(counts.status, 'draft'), own ? eq(counts.churchId, reach.church.id) : undefined),
    ),
    filter: and(withinDays(counts.day, filters), equals(counts.status, status)),
    search: q ? searchCounts(db, q) : undefined,
    order: {
      key: sort.endsWith('amount') ? sql`(${counts.totals}->>'giving_minor')::bigint` : counts.day,
      descending: sort.startsWith('-'),
    },
    load: (ids) => loadCounts(db, ids),
  };
}

export async function exportCountList(
  ctx: LocalContext,
  reach: Reach,
  { format, language, ...filters }: ParsedInput<typeof exportCounts>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const t = translatorFor(language ?? caller.language);
  const amount = (
    title: WordingKey,
    name: keyof ShownCount & `${string}_minor`,
  ): ExportColumn<ShownCount> => ({
    title: t(title),
    width: 14,
    cell: (row) => ({ minor: row[name], currency: row.currency }),
  });
  const columns: ExportColumn<ShownCount>[] = [
    { title: t('messages.date'), width: 12, cell: ({ day }) => ({ day }) },
    { title: t('counts.posted_on'), width: 12, cell: ({ posted_day: day }) => day && { day } },
    { title: t('documents.church'), width: 26, cell: (row) => row.church.name },
    { title: t('counts.service'), width: 22, cell: (row) => row.service },
    { title: t('documents.status'), width: 18, cell: (row) => t(`counts.status.${row.status}`) },
    { title: t('documents.currency'), width: 10, cell: (row) => row.currency },
    amount('counts.entered', 'entered_minor'),
    amount('counts.cheques', 'cheques_minor'),
    amount('counts.wallet', 'wallet_minor'),
    amount('counts.giving', 'giving_minor'),
    amount('counts.counted', 'counted_minor'),
    amount('counts.difference', 'difference_minor'),
    amount('counts.banked', 'banked_minor'),
    { title: t('counts.first'), width: 22, cell: (row) => row.first?.name },
    { title: t('counts.second'), width: 22, cell: (row) => row.second?.name },
  ];
  const listing = countListing(ctx.db, caller.principal, reach, filters);
  await auditExport(ctx, caller, 'counts', reach.church.id, { ...filters, format });
  return exportList(ctx.db, listing, {
    name: fileName(t('counts.file'), reach.church.code, filters),
    format,
    columns,
  });
}
