import { getOfferingsGraph } from '#common/books/api/church-figures.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { dayIn } from '#common/platform/days.ts';
import type { Language } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { addPeriods, startOfPeriod } from '#common/platform/periods.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onSnapshot } from '#server/platform/db/database.ts';
import { intervalFor, startsWithin } from '#server/platform/lists/intervals.ts';
import {
  addFigures,
  currenciesOf,
  NO_FIGURES,
  readFigures,
  reportingLocale,
} from '../core/read-totals.ts';
import { readReportRows } from './read-report.ts';

const USUAL_WEEKS = 12;

type Graph = CallOutput<typeof getOfferingsGraph>;

export async function readGraph(
  ctx: LocalContext,
  churchScope: ChurchScope | null,
  query: ParsedInput<typeof getOfferingsGraph>['query'],
  language: Language,
): Promise<Graph> {
  const home = await reportingLocale(ctx.db, churchScope);
  const { to = dayIn(ctx.clock.now(), home.timeZone) } = query;
  const { from = addPeriods('week', startOfPeriod('week', to), -USUAL_WEEKS) } = query;
  const { interval = intervalFor({ from, to }) } = query;
  const filter = { ...query, from, to };
  const starts = startsWithin(filter, interval);
  return onSnapshot(ctx.db, async (db) => {
    const points = await readFigures(db, churchScope, interval, filter);
    const byType = await readReportRows(db, churchScope, 'type', filter, language);
    const byMethod = await readReportRows(db, churchScope, 'method', filter, language);
    const currencies = currenciesOf(home, points).map((currency) => {
      const own = (row: { currency: Currency }): boolean => row.currency === currency;
      const byStart = new Map(points.filter(own).map((row) => [row.key, row]));
      return {
        currency,
        total: addFigures(points.filter(own)),
        points: starts.map((start) => ({ ...(byStart.get(start) ?? NO_FIGURES), day: start })),
        by_type: byType.filter((row) => own(row) && row.key !== null),
        by_method: byMethod.filter(own),
      };
    });
    return { from, to, interval, currencies };
  });
}
