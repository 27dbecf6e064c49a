import { CircleStop, Hourglass, MessageSquareText } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import {
  cancelBroadcast,
  getBroadcast,
  listRecipients,
  type Broadcast,
} from '#common/messaging/api/broadcasts.ts';
import { RECIPIENT_STATUSES, type RecipientStatus } from '#common/messaging/outreach.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Facts, type Fact } from '#src/components/facts.tsx';
import { Notice } from '#src/components/notice.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { formatCount } from '#src/staff/format.ts';
import { RecordPage } from '#src/staff/inner-page.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { Panel } from '#src/staff/panel.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { audienceName, BroadcastBadge, SmsBubble } from './broadcast-parts.tsx';

const TONES_BY_RESULT: Record<RecipientStatus, string> = {
  queued: 'pending',
  sent: 'submitted',
  delivered: 'delivered',
  undelivered: 'failed',
  rejected: 'rejected',
  unconfirmed: 'attention',
  opted_out: 'archive',
  cancelled: 'cancelled',
};

function Progress({ broadcast }: { broadcast: Broadcast }): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const runAction = useRunAction();
  const [stopping, setStopping] = useState(false);
  const { _id: id, counts, recipients, held_by, last_problem } = broadcast;
  const tried = recipients - counts.queued - counts.cancelled;
  const said = t('outreach.sms.progress_text', {
    done: formatCount(tried),
    total: formatCount(recipients),
  });
  const stop = (): void =>
    runAction({ call: cancelBroadcast, params: { id } }, t('outreach.sms.stopped'));
  return (
    <Panel title={t('outreach.sms.progress')}>
      <p className="flex items-center justify-between gap-3 tabular-nums">
        <output>{said}</output> <BroadcastBadge broadcast={broadcast} />
      </p>
      <div aria-hidden className="h-2 rounded-full bg-well">
        <div
          className="h-2 rounded-full bg-accent transition-[width]"
          style={{ width: `${(tried / recipients) * 100}%` }}
        />
      </div>
      {held_by && (
        <Notice tone="waiting" icon={Hourglass}>
          {t(`outreach.sms.held_by.${held_by}`)}{' '}
          {last_problem && t('outreach.sms.provider_said', { problem: last_problem })}
        </Notice>
      )}
      <Facts
        rows={[
          ...RECIPIENT_STATUSES.map((status): Fact => [
            t(`outreach.result.${status}`),
            counts[status] > 0 && formatCount(counts[status]),
          ]),
          [
            t('outreach.sms.without_number'),
            broadcast.without_number > 0 && formatCount(broadcast.without_number),
          ],
        ]}
      />
      {counts.unconfirmed > 0 && broadcast.status !== 'sending' && !held_by && (
        <p className="text-sm text-soft">{t('outreach.sms.unconfirmed_text')}</p>
      )}
      {counts.queued > 0 && can('Message:CanCreate', id) && (
        <Button look="danger" icon={CircleStop} onClick={() => setStopping(true)}>
          {t('outreach.sms.stop')}
        </Button>
      )}
      {stopping && (
        <Confirm
          title={t('outreach.sms.stop')}
          text={t('outreach.sms.stop_text')}
          action={t('outreach.sms.stop')}
          onConfirm={stop}
          onClose={() => setStopping(false)}
        />
      )}
    </Panel>
  );
}

function Results({ id }: { id: string }): ReactElement {
  const { t } = useTranslation();
  return (
    <ResourceList
      label={t('outreach.sms.recipients')}
      call={listRecipients}
      params={{ id }}
      searchLabel={t('history.search')}
      filters={[statusFilter(t, RECIPIENT_STATUSES, (value) => t(`outreach.result.${value}`))]}
      exportable
      empty={{
        icon: MessageSquareText,
        title: t('history.none_found'),
        text: t('history.none_found_text'),
      }}
      columns={[
        {
          title: t('outreach.name'),
          card: 'title',
          cell: (row) =>
            row.name ?? t(row.attendee ? 'planning.an_attendee' : 'outreach.sms.erased'),
        },
        { title: t('auth.phone'), card: 'under', cell: (row) => row.phone },
        {
          title: t('outreach.sms.sent_at'),
          card: 'hidden',
          cell: ({ sent_at }) => sent_at && formatTime(sent_at),
        },
        {
          title: t('records.detail'),
          cell: ({ problem }) => problem && <span lang="en">{problem}</span>,
        },
        {
          status: ({ status }) => (
            <Badge status={TONES_BY_RESULT[status]} label={t(`outreach.result.${status}`)} />
          ),
        },
      ]}
    />
  );
}

export function BroadcastPage(): ReactElement {
  const { t } = useTranslation();
  const { id = '' } = useParams();
  const query = useStaffQuery({ call: getBroadcast, params: { id } });
  return (
    <RecordPage
      query={query}
      titleOf={(broadcast) => audienceName(t, broadcast)}
      up={{ to: '/admin/messages', label: t('outreach.sms.title') }}
    >
      {(broadcast) => (
        <>
          <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
            <Progress broadcast={broadcast} />
            <Panel title={t('support.message')}>
              <SmsBubble text={broadcast.message} />
              <Facts
                rows={[
                  [t('outreach.sms.pages_each'), broadcast.pages],
                  [t('outreach.sms.alphabet'), t(`outreach.sms.encoding.${broadcast.encoding}`)],
                  [t('outreach.sms.sent_by'), broadcast.sent_by],
                  [t('outreach.sms.sent_at'), formatTime(broadcast.created_at)],
                ]}
              />
            </Panel>
          </div>
          <Results id={id} />
        </>
      )}
    </RecordPage>
  );
}
