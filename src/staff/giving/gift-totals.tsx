import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { getReport } from '#common/books/api/church-figures.ts';
import { getWholeReport } from '#common/console/api/admin-money.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import type { FilterValues } from '../filter-bar.tsx';
import { useStaffQuery } from '../staff-queries.ts';
import { useMoneyScope } from './money-scope.ts';

const SHOWN = ['received', 'refunded', 'giving'] as const;
const IN_REPORTS = new Set(['church_id', 'from', 'to', 'offering_type_id', 'method', 'sort']);

/** What all pages of the list come to. A search or a status has no total in the books, and shows none. */
export function GiftTotals({ chosen }: { chosen: FilterValues }): ReactElement {
  const { t } = useTranslation();
  const { api, at } = useMoneyScope();
  const { data } = useStaffQuery(
    Object.keys(chosen).every((name) => IN_REPORTS.has(name))
      ? { call: { church: getReport, admin: getWholeReport }[api], query: { ...at, ...chosen } }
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
