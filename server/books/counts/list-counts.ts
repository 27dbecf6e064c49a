import { and, eq, inArray, like, ne, or, sql } from 'drizzle-orm';
import type { ShownCount } from '#common/books/api/count-fields.ts';
import { exportCounts, type CountFilters } from '#common/books/api/counts.ts';
import { walletIdOf } from '#common/books/counts/sheet.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { inChurchScope, type ChurchScope } from '#server/churches/core/church-scope.ts';
import { churchSummary } from '#server/churches/core/find-church.ts';
import { atMatchingChurches, atChurchNamed } from '#server/churches/core/search-churches.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { matchesWordPrefixes, foldedText } from '#server/platform/db/text-search.ts';
import { translatorFor, type WordingKey } from '#server/platform/i18n/translate.ts';
import {
  column,
  exportList,
  fileName,
  type ExportColumn,
} from '#server/platform/lists/export-list.ts';
import { equals, matchEveryWord, withinDays } from '#server/platform/lists/filters.ts';
import { sortOrder, type Listing, type Search } from '#server/platform/lists/listing.ts';
import { prefetchMatchingIds } from '#server/platform/lists/prefetch-ids.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { counts } from '../core/tables/counts.ts';
import { BANKED_MINOR, COUNT_GRANT, hasDirectRole, loadAccountNames } from './count-store.ts';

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
  const nameOf = await loadAccountNames(
    db,
    rows.flatMap(({ signed }) => (signed ? [signed.firstBy, signed.secondBy] : [])),
  );
  const signature = (by?: string | null, at?: Date | null): ShownCount['first'] =>
    by && at ? { _id: by, name: nameOf(by), at: at.toISOString() } : null;
  return rows.map((row) => ({
    ...row.shown,
    ...row.totals,
    church: churchSummary(row.church),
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
      matchEveryWord(q, (pattern) =>
        or(like(foldedText(counts.service), pattern), atChurchNamed(counts.churchId, pattern)),
      ),
    ),
    indexed: async () => [
      byWalletId,
      await prefetchMatchingIds(db, counts, matchesWordPrefixes(foldedText(counts.service), q)),
      await atMatchingChurches(db, counts.churchId, q),
    ],
  };
}

/** Drafts are listed only for the church's own staff. */
export function countListing(
  db: Db,
  principal: Principal,
  churchScope: ChurchScope,
  filters: CountFilters,
): Listing<ShownCount> {
  const { q, status, sort } = filters;
  const own = hasDirectRole(principal, COUNT_GRANT, churchScope.church.id);
  return {
    table: counts,
    scope: and(
      inChurchScope(counts, churchScope),
      or(ne(counts.status, 'draft'), own ? eq(counts.churchId, churchScope.church.id) : undefined),
    ),
    filter: and(withinDays(counts.day, filters), equals(counts.status, status)),
    search: q ? searchCounts(db, q) : undefined,
    order: sortOrder(sort, {
      amount: sql`(${counts.totals}->>'giving_minor')::bigint`,
      date: counts.day,
    }),
    load: (ids) => loadCounts(db, ids),
  };
}

export async function exportCountList(
  ctx: LocalContext,
  churchScope: ChurchScope,
  { format, language, ...filters }: ParsedInput<typeof exportCounts>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const t = translatorFor(language ?? caller.language);
  const amount = (
    title: WordingKey,
    name: keyof ShownCount & `${string}_minor`,
  ): ExportColumn<ShownCount> =>
    column(t(title), 14, (row) => ({ minor: row[name], currency: row.currency }));
  const columns: ExportColumn<ShownCount>[] = [
    column(t('messages.date'), 12, ({ day }) => ({ day })),
    column(t('counts.posted_on'), 12, ({ posted_day: day }) => day && { day }),
    column(t('documents.church'), 26, (row) => row.church.name),
    column(t('counts.service'), 22, (row) => row.service),
    column(t('documents.status'), 18, (row) => t(`counts.status.${row.status}`)),
    column(t('documents.currency'), 10, (row) => row.currency),
    amount('counts.entered', 'entered_minor'),
    amount('counts.cheques', 'cheques_minor'),
    amount('counts.wallet', 'wallet_minor'),
    amount('counts.giving', 'giving_minor'),
    amount('counts.counted', 'counted_minor'),
    amount('counts.difference', 'difference_minor'),
    amount('counts.banked', 'banked_minor'),
    column(t('counts.first'), 22, (row) => row.first?.name),
    column(t('counts.second'), 22, (row) => row.second?.name),
  ];
  const listing = countListing(ctx.db, caller.principal, churchScope, filters);
  await auditExport(ctx, caller, 'counts', churchScope.church.id, { ...filters, format });
  return exportList(ctx.db, listing, {
    name: fileName(t('counts.file'), churchScope.church.code, filters),
    format,
    columns,
  });
}
