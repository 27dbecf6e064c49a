import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { getReport } from '#common/api/church-figures.ts';
import { formatMoney } from '#common/money/format-money.ts';
import type { FilterValues } from '#src/staff/filter-bar.tsx';
import { useAsk } from '#src/staff/use-ask.ts';
import { useChurch } from '../church-scope.tsx';

const SHOWN = ['received', 'refunded', 'giving'] as const;
const IN_REPORTS = new Set(['from', 'to', 'offering_type_id', 'method', 'sort']);

/** What all pages of the list come to. A search or a status has no total in the books, and shows none. */
export function GiftTotals({ chosen }: { chosen: FilterValues }): ReactElement {
  const { t } = useTranslation();
  const { at } = useChurch();
  const { data } = useAsk<typeof getReport>(
    Object.keys(chosen).every((name) => IN_REPORTS.has(name))
      ? { method: 'GET', path: 'church/transactions/report', query: { ...chosen, ...at } }
      : null,
  );
  return (
    <>
      {data?.currencies.map(({ currency, total }) => (
        <dl key={currency} className="flex flex-wrap gap-x-6 gap-y-1 text-sm tabular-nums">
          {SHOWN.map((name) => (
            <div key={name} className="flex gap-2">
              <dt className="text-soft">{t(`church.${name}`)}</dt>
              <dd className="font-semibold">{formatMoney(total[`${name}_minor`], currency)}</dd>
            </div>
          ))}
        </dl>
      ))}
    </>
  );
}
