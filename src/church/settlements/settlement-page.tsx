import { CircleCheck, Flag, ReceiptText } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import type { getSettlement, SettlementDetail } from '#common/api/church-settlements.ts';
import type { listSettlementGifts } from '#common/api/church-transactions.ts';
import { formatDay } from '#common/days.ts';
import { nameIn } from '#common/languages.ts';
import { formatAmount, formatMoney } from '#common/money/format-money.ts';
import { sum } from '#common/money/split.ts';
import { AmountHeading } from '#src/components/amount-heading.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { DataTable, type Column } from '#src/staff/data-table.tsx';
import { formatCount } from '#src/staff/format-count.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useAsk } from '#src/staff/use-ask.ts';
import { ChurchPage } from '../church-page.tsx';
import { useChurch } from '../church-scope.tsx';
import { useGiftColumns } from '../transactions/gift-columns.tsx';
import { SettlementBadges } from './settlement-badges.tsx';

type TypeRow = SettlementDetail['by_type'][number];
const AMOUNTS = ['gross', 'fees', 'refunds', 'net'] as const;

/** The line on the bank statement, worked out from its parts. */
function Working({ settlement }: { settlement: SettlementDetail }): ReactElement {
  const { t } = useTranslation();
  const money = (amountMinor: number): string => formatMoney(amountMinor, settlement.currency);
  const ifAny = (amountMinor: number): string | false => amountMinor !== 0 && money(amountMinor);
  const reconciled = settlement.status === 'paid' && settlement.flags.length === 0;
  return (
    <section className="card px-4 pt-4">
      <AmountHeading
        badge={<SettlementBadges settlement={settlement} />}
        amount={money(settlement.net_minor)}
      >
        <p className="font-medium tabular-nums">
          {formatDay(settlement.day)} · {settlement.church.name}
        </p>
      </AmountHeading>
      <Facts
        rows={[
          [
            t('church.gross_of', { total: formatCount(settlement.gift_count) }),
            money(settlement.gross_minor),
          ],
          [t('church.fees'), money(-settlement.fees_minor)],
          [t('church.refunds'), ifAny(-settlement.refunds_minor)],
          [t('church.flag.unmatched'), ifAny(settlement.unmatched_minor)],
          [t('church.unexplained'), ifAny(settlement.difference_minor)],
        ]}
      />
      <Facts
        rows={[
          [t('church.into_bank'), <strong key="net">{money(settlement.net_minor)}</strong>],
          [t('church.gateway_number'), settlement.gateway_id],
        ]}
      />
      <div className="flex flex-col gap-2 pb-4 empty:hidden">
        {reconciled && (
          <Notice tone="good" icon={CircleCheck}>
            {t('church.reconciled')}
          </Notice>
        )}
        {settlement.flags.map((flag) => (
          <Notice key={flag} tone="bad" icon={Flag}>
            {t(`church.flag_text.${flag}`)}
          </Notice>
        ))}
      </div>
    </section>
  );
}

function Parts({ settlement }: { settlement: SettlementDetail }): ReactElement {
  const { refunds, unmatched, currency } = settlement;
  const { t, i18n } = useTranslation();
  const { pathTo } = useChurch();
  const onlyNet = (name: string, minor: number): TypeRow => ({
    offering_type_id: null,
    names: { en: name },
    gross_minor: 0,
    fees_minor: 0,
    refunds_minor: 0,
    net_minor: minor,
  });
  // With these, the table's total is the line on the bank statement.
  const rest = [
    onlyNet(t('church.flag.unmatched'), settlement.unmatched_minor),
    onlyNet(
      t('church.unexplained'),
      settlement.net_minor -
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
            cell: ({ names }) => (names ? nameIn(names, i18n.language) : t('church.other_money')),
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
              detail={refund.reference}
              to={pathTo(`/transactions/${refund.gift_id}`)}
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

function Settlement(): ReactElement {
  const { t } = useTranslation();
  const { church, at } = useChurch();
  const columns = useGiftColumns();
  const params = { id: useParams().settlementId ?? '' };
  const query = useAsk<typeof getSettlement>({
    method: 'GET',
    path: 'church/settlements/:id',
    params,
    query: at,
  });
  return (
    <Loaded query={query}>
      {(settlement) => (
        <>
          <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-3">
            <Working settlement={settlement} />
            <Parts settlement={settlement} />
          </div>
          {church.permissions.view_transactions && settlement.gift_count > 0 && (
            <>
              <h2 className="-mb-2 font-semibold">{t('church.gifts')}</h2>
              <ResourceList<typeof listSettlementGifts>
                label={t('church.gifts')}
                path="church/settlements/:id/transactions"
                params={params}
                scope={at}
                columns={columns.map((column) => column && { ...column, sort: undefined })}
                empty={{ icon: ReceiptText, title: t('gift.list.empty_title'), text: '' }}
              />
            </>
          )}
        </>
      )}
    </Loaded>
  );
}

export function SettlementPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChurchPage title={t('church.settlement')} needs="view_settlements">
      <Settlement />
    </ChurchPage>
  );
}
