import type { CallOutput, ParsedInput } from '#common/api/call.ts';
import { getOfferingsGraph } from '#common/api/church-figures.ts';
import { dayIn } from '#common/days.ts';
import type { Language } from '#common/languages.ts';
import type { Currency } from '#common/money/currencies.ts';
import { addPeriods, startOfPeriod } from '#common/periods.ts';
import type { LocalContext } from '../../context.ts';
import { onSnapshot } from '../../db/database.ts';
import { intervalFor, startsWithin } from '../../lists/intervals.ts';
import type { Reach } from '../churches/reach.ts';
import { homeOf } from '../ledger/home-of.ts';
import { addFigures, currenciesOf, NO_FIGURES, readFigures } from '../ledger/read-totals.ts';
import { readReportRows } from './read-report.ts';

const USUAL_WEEKS = 12;

type Graph = CallOutput<typeof getOfferingsGraph>;

export async function readGraph(
  ctx: LocalContext,
  reach: Reach | null,
  query: ParsedInput<typeof getOfferingsGraph>['query'],
  language: Language,
): Promise<Graph> {
  const home = await homeOf(ctx.db, reach);
  const { to = dayIn(ctx.clock.now(), home.timeZone) } = query;
  const { from = addPeriods('week', startOfPeriod('week', to), -USUAL_WEEKS) } = query;
  const { interval = intervalFor({ from, to }) } = query;
  const filter = { ...query, from, to };
  const starts = startsWithin(filter, interval);
  return onSnapshot(ctx.db, async (db) => {
    const points = await readFigures(db, reach, interval, filter);
    const byType = await readReportRows(db, reach, 'type', filter, language);
    const byMethod = await readReportRows(db, reach, 'method', filter, language);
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
