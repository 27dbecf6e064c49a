import { asc, eq, inArray } from 'drizzle-orm';
import {
  compareChurches,
  type Report,
  type ReportGroup,
  type ReportQuery,
  type ReportRow,
} from '#common/books/api/church-figures.ts';
import { paymentKind } from '#common/churches/api/church-fields.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { dayIn, formatDay } from '#common/platform/days.ts';
import { nameIn, type Language } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import {
  startOfPeriod,
  stretchBefore,
  dateSpansOf,
  type DateSpan,
} from '#common/platform/periods.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { churchSummary } from '#server/churches/core/find-church.ts';
import { churches, type Church } from '#server/churches/core/tables/churches.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onSnapshot, type Db } from '#server/platform/db/database.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import type { TotalsFilter } from '../core/figures.ts';
import {
  addFigures,
  currenciesOf,
  NO_FIGURES,
  readFigures,
  reportingLocale,
} from '../core/read-totals.ts';

type Labels = Pick<ReportRow, 'label' | 'names' | 'church'>;

function labelChurch(church: Church, under?: Church): Labels {
  return {
    label: church.name,
    church: {
      ...churchSummary(church),
      can_open: under === undefined || church.parentId === under.id,
    },
  };
}

async function labelsFor(
  db: Db,
  churchScope: ChurchScope | null,
  group: ReportGroup,
  keys: string[],
  language: Language,
): Promise<Map<string, Labels>> {
  const t = translatorFor(language);
  if (group === 'type') {
    const types = await db.select().from(offeringTypes).where(inArray(offeringTypes.id, keys));
    return new Map(types.map(({ id, names }) => [id, { label: nameIn(names, language), names }]));
  }
  if (group === 'church') {
    const found = await db.select().from(churches).where(inArray(churches.id, keys));
    return new Map(found.map((each) => [each.id, labelChurch(each, churchScope?.church)]));
  }
  if (group === 'day') return new Map(keys.map((key) => [key, { label: formatDay(key) }]));
  return new Map(
    paymentKind.options.map((kind) => [kind, { label: t(`documents.method_${kind}`) }]),
  );
}

/** By day they are in order, and otherwise the largest is first. */
export async function readReportRows(
  db: Db,
  churchScope: ChurchScope | null,
  group: ReportGroup,
  filter: TotalsFilter,
  language: Language,
): Promise<(ReportRow & { currency: Currency })[]> {
  const rows = await readFigures(db, churchScope, group, filter);
  const labels = await labelsFor(
    db,
    churchScope,
    group,
    rows.flatMap((row) => row.key ?? []),
    language,
  );
  const covered = translatorFor(language)('messages.covered_fee');
  const labelled = rows.map((row) => ({
    ...row,
    ...(labels.get(row.key ?? '') ?? { label: row.key ?? covered }),
  }));
  if (group === 'day') return labelled;
  return labelled.sort(
    (a, b) =>
      Number(a.key === null) - Number(b.key === null) ||
      b.giving_minor - a.giving_minor ||
      a.label.localeCompare(b.label),
  );
}

export function readReport(
  pool: Db,
  churchScope: ChurchScope | null,
  query: ReportQuery,
  language: Language,
): Promise<Report> {
  return onSnapshot(pool, async (db) => {
    const totals = await readFigures(db, churchScope, 'none', query);
    const rows = await readReportRows(db, churchScope, query.group_by, query, language);
    return {
      church: churchScope && churchSummary(churchScope.church),
      from: query.from ?? null,
      to: query.to ?? null,
      group_by: query.group_by,
      currencies: currenciesOf(await reportingLocale(db, churchScope), totals).map((currency) => ({
        currency,
        total: addFigures(totals.filter((row) => row.currency === currency)),
        rows: rows.filter((row) => row.currency === currency),
      })),
    };
  });
}

type Comparison = ParsedInput<typeof compareChurches>['query'];

/** The year or month so far is compared as on the dashboard's cards. */
function comparedPeriods(
  { from, to: until, period }: Comparison,
  today: string,
): Record<'current' | 'previous', DateSpan> {
  const to = until ?? today;
  if (from === undefined) return dateSpansOf(period ?? 'month', to);
  const soFar = (['year', 'month'] as const).find(
    (each) => to === today && from === startOfPeriod(each, today),
  );
  return {
    current: { from, to },
    previous: stretchBefore(period ?? soFar ?? 'today', { from, to }),
  };
}

export function compareBranches(
  ctx: LocalContext,
  churchScope: ChurchScope,
  range: Comparison,
  language: Language,
): Promise<CallOutput<typeof compareChurches>> {
  const { church } = churchScope;
  const { current, previous } = comparedPeriods(range, dayIn(ctx.clock.now(), church.timeZone));
  return onSnapshot(ctx.db, async (db) => {
    const given = await readReportRows(db, churchScope, 'church', current, language);
    const before = await readReportRows(db, churchScope, 'church', previous, language);
    const children = await db
      .select()
      .from(churches)
      .where(eq(churches.parentId, church.id))
      .orderBy(asc(churches.name));
    const idle = children
      .filter(({ id }) => !given.some((row) => row.key === id))
      .map((child) => ({
        ...NO_FIGURES,
        ...labelChurch(child, church),
        key: child.id,
        currency: child.currency,
      }));
    const present = [...given, ...idle];
    // Such as a church that has moved away. Without its row, the period before would not add up.
    const onlyBefore = before
      .filter(
        (row) => !present.some(({ key, currency }) => key === row.key && currency === row.currency),
      )
      .map((row) => ({ ...row, ...NO_FIGURES }));
    const all = [...present, ...onlyBefore];
    const currencies = currenciesOf(church, all).map((currency) => {
      const rows = all
        .filter((row) => row.currency === currency)
        .map((row) => ({
          ...row,
          previous_giving_minor:
            before.find((each) => each.key === row.key && each.currency === currency)
              ?.giving_minor ?? 0,
        }));
      return { currency, total: addFigures(rows), rows };
    });
    return { ...current, previous, currencies };
  });
}
