import { eq, inArray } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { exportAdminChurches, type AdminChurch } from '#common/churches/api/admin-churches.ts';
import type { ImportColumnKey } from '#common/imports/imports.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import type { Db } from '#server/platform/db/database.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import type { Cell } from '#server/platform/lists/cells.ts';
import { exportRows, type ExportColumn } from '#server/platform/lists/export-list.ts';
import { regions } from '#server/platform/places/tables.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { entriesMatching, readEntries } from '../applications/list-entries.ts';
import { cachedBanks } from '../core/find-banks.ts';
import { churches, churchSetups, type Church, type Setup } from '../core/tables/churches.ts';

type Exported = AdminChurch & {
  church?: Church;
  setup?: Setup | null;
  parentCode?: string | null;
  region?: string | null;
};

const parents = alias(churches, 'parents');

async function* withChurches(db: Db, entries: AdminChurch[]): AsyncGenerator<Exported[]> {
  for await (const batch of inBatches(entries)) {
    const found = await db
      .select({
        church: churches,
        setup: churchSetups,
        parentCode: parents.code,
        region: regions.name,
      })
      .from(churches)
      .leftJoin(churchSetups, eq(churchSetups.churchId, churches.id))
      .leftJoin(parents, eq(parents.id, churches.parentId))
      .leftJoin(regions, eq(regions.id, churches.regionId))
      .where(
        inArray(
          churches.id,
          batch.map(({ _id }) => _id),
        ),
      );
    const byId = new Map(found.map((row) => [row.church.id, row]));
    yield batch.map((entry) => ({ ...entry, ...byId.get(entry._id) }));
  }
}

/** Its columns have the importer's titles, so that it can be filled in and imported. */
export async function exportChurches(
  ctx: LocalContext,
  { format, language, ...filters }: ParsedInput<typeof exportAdminChurches>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const t = translatorFor(language ?? caller.language);
  const banks = await cachedBanks(ctx.db);
  const bankOf = ({ church, setup }: Exported): Cell =>
    church?.payoutAccount?.bank_name ??
    banks.get(church?.currency ?? '')?.find(({ code }) => code === setup?.bank)?.name ??
    setup?.bank;
  const column = (
    key: ImportColumnKey,
    width: number,
    cell: (row: Exported) => Cell,
  ): ExportColumn<Exported> => ({ title: t(`importer.column.${key}`), width, cell });
  const columns: ExportColumn<Exported>[] = [
    column('name', 30, (row) => row.name),
    column('level', 16, (row) => t(`staff.level.${row.level}`)),
    column('code', 14, (row) => row.code),
    column('parent', 14, (row) => row.parentCode),
    { title: t('tree.part_of'), width: 26, cell: (row) => row.parent_name },
    { title: t('documents.status'), width: 14, cell: (row) => t(`approval.status.${row.status}`) },
    column('region', 16, (row) => row.region),
    column('town', 18, (row) => row.town),
    column('address', 26, (row) => row.church?.address),
    column('phone', 16, (row) => row.church?.phone),
    column('email', 28, (row) => row.church?.email),
    column('founded_on', 12, ({ church }) => church?.foundedOn && { day: church.foundedOn }),
    column('currency', 9, (row) => row.church?.currency),
    column('time_zone', 18, (row) => row.church?.timeZone),
    column('bank', 24, bankOf),
    column(
      'account_number',
      18,
      ({ church, setup }) => church?.payoutAccount?.account_number ?? setup?.accountNumber,
    ),
    column('admin_name', 24, (row) => row.setup?.adminName),
    column('admin_email', 28, (row) => row.setup?.adminEmail),
    column('admin_phone', 16, (row) => row.setup?.adminPhone),
    column('admin_language', 10, (row) => row.setup?.adminLanguage),
  ];
  await auditExport(ctx, caller, 'churches', undefined, { format });
  const entries = await readEntries(
    ctx.db,
    entriesMatching(caller.principal, filters),
    filters.sort,
  );
  return exportRows(
    { name: t('tree.file_churches'), format, columns },
    withChurches(ctx.db, entries),
    entries.length,
  );
}
