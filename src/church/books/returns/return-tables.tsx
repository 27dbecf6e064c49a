import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { MonthlyReturn, TypeRow } from '#common/books/api/returns.ts';
import { GIVING_CHANNELS, type ReturnFigures } from '#common/books/returns/figures.ts';
import { formatDateSpan } from '#common/books/returns/months.ts';
import {
  formatPercent,
  SHARE_LEVELS,
  type ReceiverLevel,
  type Shares,
} from '#common/books/returns/shares.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { DataTable, type Column } from '#src/staff/data-table.tsx';
import { Stat, Stats } from '#src/staff/panel.tsx';
import { PaperWeeks } from './paper-weeks.tsx';
import { figureColumns } from './return-labels.tsx';
import { DemoRulesNote, Section } from './returns-frame.tsx';

type WeekRow = MonthlyReturn['corrections'] & { name: string };

export function TypeTable({
  types,
  total,
  currency,
}: {
  types: (TypeRow & { shares?: Shares })[];
  total: ReturnFigures;
  currency: Currency;
}): ReactElement | null {
  const { t } = useTranslation();
  if (types.length === 0) return null;
  const fees = types.some((row) => row.fees_minor !== 0) ? (['fees', 'shared'] as const) : [];
  return (
    <Section title={t('returns.by_type')} currency={currency}>
      <DataTable<(typeof types)[number]>
        label={t('returns.by_type')}
        rows={types}
        total={{ ...total, offering_type_id: null, name: t('gift.total') }}
        columns={[
          { title: t('returns.offering_type'), card: 'title', cell: (row) => row.name },
          ...figureColumns(t, ['giving', ...fees], currency),
          ...SHARE_LEVELS.map((level): Column<(typeof types)[number]> => ({
            title: t(`returns.figure.${level}`),
            figure: true,
            cell: (row) => (
              <>
                {row.shares && (
                  <span className="mr-2 text-xs text-soft">
                    {formatPercent(row.shares[`${level}_basis_points`])}{' '}
                  </span>
                )}
                <span className="inline-block min-w-16">
                  {formatAmount(row[`${level}_minor`], currency)}
                </span>
              </>
            ),
          })),
        ]}
      />
    </Section>
  );
}

export function ReturnTables({ found }: { found: MonthlyReturn }): ReactElement {
  const { t } = useTranslation();
  const { currency, total, weeks, corrections, dues } = found;
  const money = (minor: number): string => formatMoney(minor, currency);
  const corrected = GIVING_CHANNELS.some((name) => corrections[`${name}_minor`] !== 0);
  const rows = [
    ...weeks.map((week) => ({ ...week, name: formatDateSpan(week) })),
    ...(corrected ? [{ ...corrections, name: t('returns.corrections') }] : []),
  ];
  const channels = GIVING_CHANNELS.filter(
    (name) => name !== 'paper' || rows.some((row) => row.paper_minor !== 0),
  );
  return (
    <>
      <Stats>
        <Stat label={t('returns.stays')} figure={money(total.assembly_minor)} />
        {dues.map(({ receiver, amount_minor: minor }) => (
          <Stat
            key={receiver._id}
            label={t(`returns.due_to.${receiver.level as ReceiverLevel}`)}
            figure={money(minor)}
          >
            {receiver.name}
          </Stat>
        ))}
      </Stats>
      <Section title={t('returns.by_week')} currency={currency}>
        <DataTable<WeekRow>
          label={t('returns.by_week')}
          rows={rows}
          total={{ ...total, name: t('gift.total') }}
          columns={[
            {
              title: t('returns.week'),
              card: 'title',
              cell: (row) => <span className="text-sm">{row.name}</span>,
            },
            ...figureColumns(t, [...channels, 'giving'], currency),
          ]}
        />
      </Section>
      <TypeTable types={found.types} total={total} currency={currency} />
      <p className="max-w-3xl text-sm text-soft">
        {t(`returns.basis_text.${found.fee_basis}`)} {t('returns.cash_text')}
      </p>
      <DemoRulesNote />
      {found.paper_weeks.length > 0 && <PaperWeeks found={found} />}
    </>
  );
}
