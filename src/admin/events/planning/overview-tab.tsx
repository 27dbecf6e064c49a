import { Ban, Flag } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { getOverview } from '#common/events/api/event-desk.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { costsMoney, describeRefundRule, formatPrice } from '#src/features/events/event-labels.ts';
import { formatCount, formatShare } from '#src/staff/format.ts';
import { Panel, Stat, Stats } from '#src/staff/panel.tsx';
import { ShareBar } from '#src/staff/share-bars.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { EndingActions } from './event-actions.tsx';
import type { OfEvent } from './event-frame.tsx';
import { blocksWithOccupancy, useRoomOffer } from './room-offer.ts';

function Occupancy({ event }: OfEvent): ReactElement {
  const { t } = useTranslation();
  const query = useRoomOffer(event._id);
  return (
    <Panel title={t('planning.occupancy')}>
      <Loaded query={query}>
        {({ blocks }) => {
          const used = blocksWithOccupancy(blocks);
          if (used.length === 0)
            return <p className="text-sm text-soft">{t('planning.no_beds_yet')}</p>;
          return (
            <ul className="flex flex-col gap-3 text-sm tabular-nums">
              {used.map(({ _id, name, sex, taken, beds }) => (
                <ShareBar key={_id} figure={formatShare(taken, beds)} share={taken / beds}>
                  {name} <span className="text-soft">· {t(`events.block_for.${sex}`)}</span>
                </ShareBar>
              ))}
            </ul>
          );
        }}
      </Loaded>
    </Panel>
  );
}

export function OverviewTab({ event }: OfEvent): ReactElement {
  const { t } = useTranslation();
  const { _id: id, currency } = event;
  const organises = useCan()('Event:CanOrganise', id);
  const query = useStaffQuery({ call: getOverview, params: { id } });
  const to = (path: string): string | undefined =>
    organises ? `/admin/events/${id}/${path}` : undefined;
  const money = (minor: number): string => formatMoney(minor, currency);
  return (
    <Loaded query={query}>
      {({ income, ...counts }) => (
        <>
          {event.status === 'cancelled' && (
            <Notice tone="bad" icon={Ban}>
              {event.cancel_reason}{' '}
              <span className="block">
                {counts.ending_count > 0
                  ? t('planning.ending', { total: formatCount(counts.ending_count) })
                  : t('planning.ended')}
              </span>
            </Notice>
          )}
          {counts.attention_count > 0 && (
            <Rows>
              <Row
                icon={Flag}
                label={t('console.concern.bookings')}
                to={to('bookings?attention=true')}
                end={<Badge status="attention" label={formatCount(counts.attention_count)} />}
              />
            </Rows>
          )}
          <Stats>
            <Stat
              label={t('planning.registered')}
              figure={formatShare(counts.confirmed_count, event.capacity)}
              to={to('attendees?status=confirmed')}
            >
              {counts.held_count > 0 &&
                t('planning.paying_now', { total: formatCount(counts.held_count) })}
            </Stat>
            <Stat
              label={t('events.checked_in')}
              figure={formatCount(counts.checked_in_count)}
              to={to('attendees?gate=in')}
            />
            <Stat
              label={t('planning.used_twice')}
              figure={formatCount(counts.used_twice_count)}
              to={to('attendees?gate=twice')}
            />
            {income && (
              <Stat
                label={t('planning.income')}
                figure={money(income.received_minor - income.refunded_minor)}
                to={to('bookings')}
              />
            )}
          </Stats>
          <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-3">
            <Occupancy event={event} />
            {income && (
              <Panel title={t('planning.income')}>
                <Facts
                  rows={[
                    [t('events.paid'), money(income.received_minor)],
                    [t('church.refunds'), money(-income.refunded_minor || 0)],
                    [t('church.fees'), money(-income.fees_minor || 0)],
                    [t('church.net'), <strong key="net">{money(income.net_minor)}</strong>],
                  ]}
                />
                <p className="-mt-3 text-sm text-soft">
                  {t('planning.income_text', { church: event.church.name })}
                </p>
              </Panel>
            )}
            <Panel title={t('planning.registration')}>
              <Facts
                rows={[
                  [t('planning.audience'), event.audience?.name ?? t('planning.everyone')],
                  [t('planning.fee'), formatPrice(t, event.fee_minor, currency)],
                  [t('planning.opens'), event.opens_day && formatDay(event.opens_day)],
                  [t('planning.closes'), formatDay(event.closes_day ?? event.end_day)],
                ]}
              />
              {costsMoney(event, event.availability) && (
                <p className="-mt-3 text-sm text-soft">{describeRefundRule(t, event)}</p>
              )}
            </Panel>
          </div>
          <EndingActions event={event} />
        </>
      )}
    </Loaded>
  );
}
