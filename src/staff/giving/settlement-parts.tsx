import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { SettlementDetail } from '#common/payments/api/church-settlements.ts';
import { nameIn } from '#common/platform/languages.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { sum } from '#common/platform/money/split.ts';
import { Row, Rows } from '#src/components/rows.tsx';
import { joinDetails } from '#src/staff/format.ts';
import { DataTable, type Column } from '../data-table.tsx';
import { useMoneyScope } from './money-scope.ts';

type TypeRow = SettlementDetail['by_type'][number];

const AMOUNTS = ['gross', 'fees', 'refunds', 'net'] as const;

/** A settlement by offering type, with the refunds and strange payments in it. */
export function SettlementParts({ settlement }: { settlement: SettlementDetail }): ReactElement {
  const { refunds, unmatched, currency } = settlement;
  const { t, i18n } = useTranslation();
  const { pathTo } = useMoneyScope();
  const onlyNet = (name: string, minor: number): TypeRow => ({
    offering_type_id: null,
    names: { en: name },
    gross_minor: 0,
    fees_minor: 0,
    refunds_minor: 0,
    net_minor: minor,
  });
  // Until it is paid, nothing says which refunds it holds back.
  const heldBackMinor =
    settlement.refunds_minor - sum(settlement.by_type.map((row) => row.refunds_minor));
  // With these, the table's total is the line on the bank statement.
  const rest = [
    { ...onlyNet(t('church.payout_held_back'), -heldBackMinor), refunds_minor: heldBackMinor },
    onlyNet(t('church.flag.unmatched'), settlement.unmatched_minor),
    onlyNet(
      t('church.unexplained'),
      settlement.net_minor +
        heldBackMinor -
        settlement.unmatched_minor -
        sum(settlement.by_type.map((row) => row.net_minor)),
    ),
  ];
  const types = [...settlement.by_type, ...rest.filter((row) => row.net_minor !== 0)];
  const totalOf = (name: (typeof AMOUNTS)[number]): number =>
    sum(types.map((row) => row[`${name}_minor`]));
  const total: TypeRow = {
    offering_type_id: null,
    names: { en: t('gift.total') },
    gross_minor: totalOf('gross'),
    fees_minor: totalOf('fees'),
    refunds_minor: totalOf('refunds'),
    net_minor: totalOf('net'),
  };
  return (
    <div className="flex min-w-0 flex-col gap-4 xl:col-span-2">
      <DataTable
        label={t('church.group.type')}
        rows={types}
        total={total}
        columns={[
          {
            title: t('give.offering_type'),
            card: 'title',
            cell({ names, event_id: eventId }) {
              if (!names) return t('church.other_money');
              return eventId
                ? t('church.event_fees', { name: names.en })
                : nameIn(names, i18n.language);
            },
          },
          ...AMOUNTS.map((name): Column<TypeRow> => ({
            title: t(`church.${name}`),
            figure: true,
            card: name === 'net' ? 'aside' : undefined,
            cell: (row) => formatAmount(row[`${name}_minor`], currency),
          })),
        ]}
      />
      {refunds.length > 0 && (
        <Rows title={t('church.refunds_deducted')}>
          {refunds.map((refund) => (
            <Row
              key={refund.refund_id}
              label={formatMoney(refund.amount_minor, currency)}
              detail={joinDetails(refund.reference, refund.event?.name)}
              to={refund.event ? undefined : pathTo(`/transactions/${refund.gift_id}`)}
            />
          ))}
        </Rows>
      )}
      {unmatched.length > 0 && (
        <Rows title={t('church.flag.unmatched')}>
          {unmatched.map(({ reference, amount_minor, problem }) => (
            <Row
              key={reference}
              label={formatMoney(amount_minor, currency)}
              detail={`${reference} · ${t(`church.unmatched.${problem}`)}`}
            />
          ))}
        </Rows>
      )}
    </div>
  );
}
