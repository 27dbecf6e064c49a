import { sql } from 'drizzle-orm';
import type { exportRoll } from '#common/members/api/roll.ts';
import { formatBirth } from '#common/members/roll.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { requireChurchScope } from '#server/churches/core/church-scope.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { inIds, selectRows, type RowOf } from '#server/platform/db/select-rows.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import type { Cell } from '#server/platform/lists/cells.ts';
import { column, exportList, fileName } from '#server/platform/lists/export-list.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { groupNamesOf, groupsCell } from '../core/church-groups.ts';
import { HOUSEHOLD_NAME } from '../core/household-store.ts';
import { rollEntries } from '../core/tables/people.ts';
import { rollListing } from './list-roll.ts';

const FIELDS = {
  _id: rollEntries.id,
  personId: rollEntries.personId,
  memberNumber: rollEntries.memberNumber,
  name: rollEntries.name,
  phone: rollEntries.phone,
  otherPhone: rollEntries.otherPhone,
  email: rollEntries.email,
  sex: rollEntries.sex,
  bornOn: rollEntries.bornOn,
  status: rollEntries.status,
  sourceId: rollEntries.sourceId,
  householdId: rollEntries.householdId,
  household: HOUSEHOLD_NAME,
};

type Exported = RowOf<typeof FIELDS> & { groups: string[] };

async function loadExported(db: Db, churchId: string, ids: string[]): Promise<Exported[]> {
  const rows = await selectRows(
    db,
    FIELDS,
    sql`${rollEntries} where ${inIds(rollEntries.id, ids)}`,
  );
  const namesOf = await groupNamesOf(
    db,
    churchId,
    rows.map(({ personId }) => personId),
  );
  return rows.map((row) => Object.assign(row, { groups: namesOf.get(row.personId) ?? [] }));
}

export async function exportMemberRoll(
  ctx: LocalContext,
  { format, language, ...filters }: ParsedInput<typeof exportRoll>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const { church } = await requireChurchScope(
    ctx.db,
    caller.principal,
    'Roll:CanView',
    filters.church_id,
  );
  const t = translatorFor(language ?? caller.language);
  await auditExport(ctx, caller, 'roll', church.id, { format });
  // From a CSV file, Excel would drop the zeros of `007`, and give `17-08` a year.
  const asText = (cell: string): string => (format === 'csv' ? `'${cell}` : cell);
  const digitsCell = (number: string | null): Cell =>
    number && /^\d/u.test(number) && !/^[1-9]\d{0,10}$/u.test(number) ? asText(number) : number;
  const birthOf = ({ bornOn: day }: Exported): Cell =>
    day && (day.startsWith('-') ? asText(formatBirth(day)) : { day });
  const listing = {
    ...rollListing(ctx.db, church.id, filters),
    load: (ids: string[]) => loadExported(ctx.db, church.id, ids),
    batchSize: 1000,
  };
  return exportList(ctx.db, listing, {
    name: fileName(t('roll.file'), church.code, {}),
    format,
    columns: [
      column(t('importer.column.member_number'), 16, (row) => digitsCell(row.memberNumber)),
      column(t('importer.column.name'), 30, (row) => row.name),
      column(t('importer.column.phone'), 18, (row) => row.phone),
      column(t('importer.column.other_phone'), 18, (row) => row.otherPhone),
      column(t('importer.column.email'), 30, (row) => row.email),
      column(t('importer.column.sex'), 10, ({ sex }) => sex && t(`roll.sex.${sex}`)),
      column(t('importer.column.born_on'), 14, birthOf),
      column(t('importer.column.household'), 24, (row) => row.household),
      column(t('importer.column.groups'), 30, (row) => groupsCell(row.groups)),
      column(t('importer.column.status'), 14, ({ status }) => t(`roll.status.${status}`)),
      column(t('importer.column.source_id'), 14, (row) => digitsCell(row.sourceId)),
      column(t('importer.column.household_id'), 38, (row) => row.householdId),
      column(t('importer.column.entry_id'), 38, (row) => row._id),
    ],
  });
}
