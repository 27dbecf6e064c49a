import { sql } from 'drizzle-orm';
import {
  exportConsolidatedReturn,
  type Overview,
  type OverviewPeriod,
  type Standing,
  type TypeRow,
} from '#common/books/api/returns.ts';
import {
  GIVING_CHANNELS,
  RETURN_FIGURES,
  sharedFigures,
  type ReturnFigures,
  type ReturnStatus,
} from '#common/books/returns/figures.ts';
import { dueUpward, SHARE_LEVELS } from '#common/books/returns/shares.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { sum } from '#common/platform/money/split.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onSnapshot, queryRows, type Db } from '#server/platform/db/database.ts';
import { INK, type Pdf } from '#server/platform/documents/pdf.ts';
import { translatorFor, type Translate } from '#server/platform/i18n/translate.ts';
import {
  column,
  exportArray,
  fileName,
  type ExportColumn,
} from '#server/platform/lists/export-list.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { figureTable, figureTitle, printMonth } from './print-parts.ts';
import { assembliesIn, linesIn, readOverview } from './read-overview.ts';
import { FIGURE_SUMS, GIVING } from './return-lines.ts';

type Query = ParsedInput<typeof exportConsolidatedReturn>['query'];

type SheetRow = ReturnFigures & {
  area: string;
  district: string;
  name: string;
  code: string;
  currency: Currency;
  status: ReturnStatus | null;
  /** Giving by offering type. */
  types: Record<string, number> | null;
};

function readAssemblies(
  db: Db,
  churchScope: ChurchScope,
  period: OverviewPeriod,
): Promise<SheetRow[]> {
  const place = sql`church_id, district_id, area_id, currency`;
  const figures = RETURN_FIGURES.map((name) => sql.identifier(`${name}_minor`));
  return queryRows<SheetRow>(
    db,
    sql`select area.name as area, district.name as district, own.name, own.code, found.currency, found.status, types,
        ${sql.join(figures, sql`, `)}
      from (
        select ${place}, 'signed' as status, jsonb_object_agg(coalesce(offering_type_id::text, ''), ${GIVING}) as types, ${FIGURE_SUMS}
        from ${linesIn(churchScope, period.month)} lines group by 1, 2, 3, 4
        union all
        select ${place}, case when sent_back then 'sent_back' else ${period.ended ? 'due' : 'open'} end, null,
          ${sql.join(
            figures.map(() => sql`0`),
            sql`, `,
          )}
        from ${assembliesIn(churchScope, period)} owing
      ) found
      join churches own on own.id = found.church_id
      join churches district on district.id = found.district_id
      join churches area on area.id = found.area_id
      order by 1, 2, 3, 4`,
  );
}

/** An assembly that has not signed has empty cells, so that nobody takes it for one that received nothing. */
function columnsOf(t: Translate, types: TypeRow[]): ExportColumn<SheetRow>[] {
  const amount = (title: string, minorOf: (row: SheetRow) => number): ExportColumn<SheetRow> =>
    column(title, 16, (row) => row.types && { minor: minorOf(row), currency: row.currency });
  const named = new Map(types.map((type) => [type.offering_type_id, type.name]));
  const ids = [...named.keys()].filter((id) => id !== null);
  const ofType = (row: SheetRow, id: string): number => row.types?.[id] ?? 0;
  return [
    column(t('staff.level.area'), 22, (row) => row.area),
    column(t('staff.level.district'), 22, (row) => row.district),
    column(t('staff.level.assembly'), 30, (row) => row.name),
    column(t('returns.code'), 12, (row) => row.code),
    column(t('documents.status'), 16, (row) => row.status && t(`returns.status.${row.status}`)),
    column(t('documents.currency'), 10, (row) => row.currency),
    ...[...named].map(([id, name]) =>
      amount(name, (row) =>
        id === null
          ? row.giving_minor - sum(ids.map((each) => ofType(row, each)))
          : ofType(row, id),
      ),
    ),
    ...RETURN_FIGURES.map((name) =>
      amount(
        SHARE_LEVELS.some((level) => level === name)
          ? t('returns.share_of', { level: figureTitle(t, name) })
          : figureTitle(t, name),
        (row) => row[`${name}_minor`],
      ),
    ),
  ];
}

function drawBlock(
  pdf: Pdf,
  t: Translate,
  { currency, total, rows, types }: Overview['currencies'][number],
): void {
  const reported = (row: Standing): string =>
    t('returns.reported_of', {
      signed: String(row.signed_count),
      expected: String(row.expected_count),
    });
  pdf.makeRoom(200);
  pdf.keyFigure(t('returns.due_from_assemblies'), formatMoney(dueUpward(total), currency));
  pdf.space(6);
  pdf.facts([
    [t('returns.reported'), reported(total)],
    [t('returns.on_paper'), total.paper_count > 0 ? String(total.paper_count) : null],
    ...([...GIVING_CHANNELS, 'fees'] as const).map((name): [string, string] => [
      figureTitle(t, name),
      formatMoney(total[`${name}_minor`], currency),
    ]),
  ]);
  const names = sharedFigures(types);
  pdf.heading(t('documents.by_type'));
  figureTable(pdf, t, { title: t('documents.offering_type'), names, currency }, types);
  pdf.heading(t('returns.by_church'));
  figureTable(
    pdf,
    t,
    { title: t('documents.church'), names, currency },
    rows.map((row) => ({ ...row, name: `${row.church.name} (${reported(row)})` })),
  );
}

export async function consolidate(
  ctx: LocalContext,
  churchScope: ChurchScope,
  query: Query,
  caller: SignedInCaller,
): Promise<Download> {
  const { format, language = caller.language } = query;
  const { church } = churchScope;
  const t = translatorFor(language);
  const { period, currencies, rows } = await onSnapshot(ctx.db, async (db) => {
    const found = await readOverview({ ...ctx, db }, churchScope, query.month, language);
    return {
      ...found,
      rows:
        found.period && format !== 'pdf' ? await readAssemblies(db, churchScope, found.period) : [],
    };
  });
  if (!period) throw new ApiError('return_not_found', { field: 'month' });
  await auditExport(ctx, caller, 'returns', church.id, { ...period, format });
  const name = fileName(t('returns.file_consolidated'), church.code, { to: period.month });
  if (format === 'pdf') {
    return printMonth(
      ctx,
      { name, title: t('returns.consolidated'), church, period, language },
      (pdf) => {
        pdf.paragraph(t('returns.signed_only'), 9, INK.soft);
        for (const block of currencies) drawBlock(pdf, t, block);
      },
    );
  }
  const totals = currencies.map(({ currency, total, types }): SheetRow => ({
    ...total,
    area: t('messages.total'),
    district: '',
    name: '',
    code: '',
    status: null,
    currency,
    types: Object.fromEntries(
      types.map((type) => [type.offering_type_id ?? '', type.giving_minor]),
    ),
  }));
  const columns = columnsOf(
    t,
    currencies.flatMap(({ types }) => types),
  );
  return exportArray({ name, format, columns }, [...rows, ...totals]);
}
