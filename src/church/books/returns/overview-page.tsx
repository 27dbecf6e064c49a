import { Clock } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { Branch } from '#common/books/api/return-fields.ts';
import {
  getReturnsOverview,
  type Overview,
  type OverviewPeriod,
  type OverviewRow,
  type Standing,
} from '#common/books/api/returns.ts';
import { sharedFigures, type ReturnStatus } from '#common/books/returns/figures.ts';
import { formatDateSpan } from '#common/books/returns/months.ts';
import type { ReceiverLevel } from '#common/books/returns/shares.ts';
import { levelBelow } from '#common/churches/church-levels.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Badge } from '#src/components/badge.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { useUrlState } from '#src/lib/use-url-state.ts';
import { DataTable, RowLink } from '#src/staff/data-table.tsx';
import { formatCount, formatDayOf } from '#src/staff/format.ts';
import { Stat, Stats } from '#src/staff/panel.tsx';
import { useOfflineStaffQuery } from '#src/staff/staff-queries.ts';
import { useBalances } from './balance-stats.tsx';
import { OverviewActions } from './overview-actions.tsx';
import { figureColumns, StatusBadges } from './return-labels.tsx';
import { TypeTable } from './return-tables.tsx';
import { DemoRulesNote, NoRules, Section } from './returns-frame.tsx';

type Block = Overview['currencies'][number];
type Row = Standing & Partial<OverviewRow>;

function statusOf(
  { signed_count: signed, sent_back_count: sentBack }: Standing,
  ended: boolean,
): ReturnStatus {
  if (signed > 0) return 'signed';
  return sentBack > 0 ? 'sent_back' : ended ? 'due' : 'open';
}

function Reported({ row, ended }: { row: Row; ended: boolean }): ReactElement {
  const { t } = useTranslation();
  const { church, signed_count: signed, expected_count: expected, reminded_at: remindedAt } = row;
  return (
    <>
      {church?.level === 'assembly' ? (
        <StatusBadges status={statusOf(row, ended)} onPaper={row.paper_count > 0} />
      ) : (
        <Badge
          status={signed === expected ? 'confirmed' : ended ? 'pending' : 'draft'}
          label={t('returns.reported_of', {
            signed: formatCount(signed),
            expected: formatCount(expected),
          })}
        />
      )}
      {remindedAt && (
        <span className="ml-2 text-xs text-soft">
          {t('returns.reminded_on', {
            date: formatDayOf(remindedAt),
          })}
        </span>
      )}
    </>
  );
}

function MonthBlock({
  block: { currency, total, rows, types },
  period,
}: {
  block: Block;
  period: OverviewPeriod;
}): ReactElement {
  const { t } = useTranslation();
  const { church: own, pathTo } = useChurch();
  const { month, ended } = period;
  const level = own.level as ReceiverLevel;
  const owed = useBalances(level).data?.currencies.find(
    (each) => each.currency === currency,
  )?.total;
  const money = (minor: number): string => formatMoney(minor, currency);
  const linkTo = ({ _id, level: at, can_open: canOpen }: Branch): string | false => {
    if (at === 'assembly')
      return pathTo(`/returns/${month}`, canOpen ? { church: _id } : { assembly: _id });
    return canOpen && pathTo('/returns', { church: _id, month });
  };
  return (
    <>
      {owed && owed.pending_minor > 0 && (
        <Notice tone="waiting" icon={Clock}>
          <Link
            to={pathTo('/returns/remittances', { status: 'pending', receiver_id: own._id })}
            className="underline"
          >
            {t('returns.to_confirm', { amount: money(owed.pending_minor) })}
          </Link>
        </Notice>
      )}
      <Stats>
        <Stat
          label={t('returns.reported')}
          figure={t('returns.reported_of', {
            signed: formatCount(total.signed_count),
            expected: formatCount(total.expected_count),
          })}
        />
        <Stat label={t('returns.figure.giving')} figure={money(total.giving_minor)} />
        <Stat label={t(`returns.due_to.${level}`)} figure={money(total[`${level}_minor`])} />
        {owed && (
          <Stat
            label={t('returns.outstanding_all')}
            figure={money(owed.outstanding_minor)}
            to={pathTo('/returns/balances', { owed_to: level })}
          >
            {t('returns.paid_of', { paid: money(owed.paid_minor), due: money(owed.due_minor) })}
          </Stat>
        )}
      </Stats>
      <Section title={t('returns.by_church')} currency={currency}>
        <DataTable<Row>
          label={t('returns.by_church')}
          rows={rows}
          total={total}
          columns={[
            {
              title: t(`staff.level.${levelBelow(own.level) ?? 'assembly'}`),
              card: 'title',
              cell({ church }) {
                const to = church && linkTo(church);
                return to ? (
                  <RowLink to={to}>{church.name}</RowLink>
                ) : (
                  (church?.name ?? t('gift.total'))
                );
              },
            },
            {
              title: t('returns.reported'),
              card: 'under',
              cell: (row) => row.church && <Reported row={row} ended={ended} />,
            },
            ...figureColumns(t, sharedFigures(rows), currency).map((column) => ({
              ...column,
              cell: (row: Row) => row.signed_count > 0 && column.cell(row),
            })),
          ]}
        />
      </Section>
      <TypeTable types={types} total={total} currency={currency} />
    </>
  );
}

/** One month, for the churches under a district, an area or headquarters. */
export function OverviewPage(): ReactElement {
  const { t } = useTranslation();
  const { at } = useChurch();
  const [{ month }, change] = useUrlState({ month: '' });
  const query = useOfflineStaffQuery({
    call: getReturnsOverview,
    query: { ...at, month: month || undefined, language: currentLanguage() },
  });
  return (
    <Loaded query={query}>
      {(overview) => {
        const { period, currencies } = overview;
        if (!period) return <NoRules />;
        return (
          <>
            <OverviewActions
              overview={overview}
              period={period}
              onMonth={(chosen) => change({ month: chosen })}
            />
            {currencies.map((block) => (
              <MonthBlock key={block.currency} block={block} period={period} />
            ))}
            <p className="text-sm text-soft">{`${formatDateSpan(period)}. ${t('returns.signed_only')}`}</p>
            <DemoRulesNote />
          </>
        );
      }}
    </Loaded>
  );
}
