import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { ChurchGift } from '#common/giving/api/church-transactions.ts';
import { isPartlyRefunded, type GiftStatus } from '#common/giving/gifts.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { describeGiven, wasReversed } from '#src/features/giving/history/describe-given.ts';
import { typesOf } from '#src/features/giving/recurring/plan-row.tsx';
import { RowLink, type ColumnDef } from '../data-table.tsx';
import { useMoneyScope } from './money-scope.ts';

type WithGiver = Pick<ChurchGift, 'giver' | 'anonymous' | 'count_id' | 'paid_with'>;

/** Who paid a gift that is for someone else. */
export function payerOf(t: TFunction, { paid_with: paidWith }: WithGiver): string | undefined {
  return paidWith?.payer === null ? t('church.guest') : paidWith?.payer;
}

/** Undefined where the caller may not know. */
export function giverOf(
  t: TFunction,
  { giver, anonymous, count_id, paid_with }: WithGiver,
): string | undefined {
  if (count_id && giver && !giver.name) return giver.member_number ?? t('counts.loose');
  if (anonymous) return t('give.anonymous');
  if (giver && paid_with?.payer !== undefined)
    return giver.name ?? giver.member_number ?? t('church.unknown_member');
  return giver ? (giver.name ?? t('church.guest')) : undefined;
}

export function GiftBadge({ gift }: { gift: ChurchGift }): ReactElement {
  const { t } = useTranslation();
  const { status, refund_open } = gift;
  if (wasReversed(gift)) return <Badge status={status} label={t('history.reversed')} />;
  if (refund_open) return <Badge status="pending" label={t('church.refund_under_way')} />;
  if (isPartlyRefunded(gift))
    return <Badge status="refunded" label={t('history.partly_refunded')} />;
  return <Badge status={status} label={statusInWords(t, status)} />;
}

export function statusInWords(t: TFunction, status: GiftStatus): string {
  return t(status === 'awaiting_giver' ? 'church.not_paid' : `home.status.${status}`);
}

/** With `inRange`, also each gift's part in the figures of the days and type that were chosen. */
export function useGiftColumns(inRange = false): ColumnDef<ChurchGift>[] {
  const { t, i18n } = useTranslation();
  const { may, manyChurches, pathTo } = useMoneyScope();
  return [
    {
      title: t('gift.date'),
      sort: 'date',
      card: 'under',
      cell: ({ gift_day: day, posted_day: postedDay, in_range: part }) => (
        <>
          <span className="whitespace-nowrap">{formatDay(day)}</span>
          {postedDay !== day && (
            <span className="block text-xs text-soft">
              {' '}
              {t('church.posted_on')}{' '}
              <span className="whitespace-nowrap">{formatDay(postedDay)}</span>
            </span>
          )}
          {inRange && part.received_minor === 0 && part.refunded_minor > 0 && (
            <span className="block text-xs text-soft">{t('church.listed_for_refund')}</span>
          )}
        </>
      ),
    },
    {
      title: t('give.offering_type'),
      card: 'title',
      cell: (gift) => (
        <RowLink to={pathTo(`/transactions/${gift._id}`)}>
          {typesOf(gift.lines, i18n.language)}
        </RowLink>
      ),
    },
    may.view_givers && {
      title: t('church.giver'),
      card: 'under',
      cell: (gift) => (
        <>
          {giverOf(t, gift)}
          {payerOf(t, gift) && (
            <span className="block text-xs text-soft">
              {' '}
              {t('church.paid_by')} {payerOf(t, gift)}
            </span>
          )}
        </>
      ),
    },
    manyChurches && {
      title: t('home.church.title'),
      card: 'under',
      cell: (gift) => gift.church.name,
    },
    {
      title: t('gift.method'),
      card: 'hidden',
      cell: ({ method, channel, reference }) => (
        <>
          {describeGiven(t, method) + (channel === 'ussd' ? ` · ${t('church.channels.ussd')}` : '')}
          {manyChurches && <span className="block text-xs text-soft"> {reference}</span>}
        </>
      ),
    },
    // The church's column takes its room.
    !manyChurches && {
      title: t('gift.reference'),
      card: 'hidden',
      cell: (gift) => <span className="text-xs text-soft">{gift.reference}</span>,
    },
    {
      title: t('give.amount'),
      sort: 'amount',
      amount: (gift) => formatMoney(gift.total_minor, gift.currency),
    },
    inRange && {
      title: t('church.refunded'),
      figure: true,
      cell: ({ in_range: { refunded_minor: minor }, currency }) =>
        minor !== 0 && formatAmount(-minor, currency),
    },
    inRange && {
      title: t('church.giving'),
      figure: true,
      card: 'hidden',
      cell: ({ in_range: part, currency }) => formatAmount(part.giving_minor, currency),
    },
    { status: (gift) => <GiftBadge gift={gift} /> },
  ];
}
