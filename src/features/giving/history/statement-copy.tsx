import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Transaction } from '#common/giving/api/member.ts';
import { wasPaid } from '#common/payments/status.ts';
import { formatDay } from '#common/platform/days.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import type { DayRange } from '#src/components/day-range-fields.tsx';
import { Facts, type Fact } from '#src/components/facts.tsx';
import { typesOf } from '../recurring/plan-row.tsx';
import { wasReversed } from './describe-given.ts';
import { totalsOf } from './filter-history.ts';
import { formatTotals } from './history-list.tsx';
import { CopyHeading } from './print-copy.tsx';

/** A statement from the device's own rows: for each church, what was given, less refunds. */
export function StatementCopy({
  rows,
  range,
}: {
  rows: Transaction[];
  range: DayRange;
}): ReactElement {
  const { t, i18n } = useTranslation();
  const paid = rows
    .filter((row) => wasPaid(row.status) && !wasReversed(row) && row.lines.length > 0)
    .filter(({ gift_day }) => gift_day >= range.from && gift_day <= range.to)
    .reverse();
  const title = `${t('history.statement')}, ${formatDay(range.from)} – ${formatDay(range.to)}`;
  if (paid.length === 0) return <CopyHeading church={t('history.none_found')} title={title} />;
  return (
    <>
      {[...groupBy(paid, (row) => row.church.name)].map(([church, own]) => (
        <section key={church} className="not-first:break-before-page">
          <CopyHeading church={church} title={title} />
          <Facts
            rows={own.map((row): Fact => [
              `${formatDay(row.gift_day)} · ${row.reference} · ${typesOf(row.lines, i18n.language)}`,
              formatMoney(row.given_minor, row.currency),
            ])}
          />
          <Facts
            rows={[[t('gift.total'), <strong key="total">{formatTotals(totalsOf(own))}</strong>]]}
          />
        </section>
      ))}
    </>
  );
}
