import { CircleCheck, RotateCcw } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import {
  answerTicket,
  getAnyAttachment,
  getAnyTicket,
  setTicketStatus,
  type InboxTicket,
  type WholeInboxTicket,
} from '#common/console/api/support.ts';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Conversation, TicketBadge } from '#src/features/console/support/conversation.tsx';
import { MessageForm } from '#src/features/console/support/message-form.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useDownload } from '#src/lib/use-download.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { languageName } from '#src/staff/format.ts';
import { RecordPage } from '#src/staff/inner-page.tsx';
import { useRunAction, useToast } from '#src/staff/mutation-feedback.ts';
import { Panel } from '#src/staff/panel.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';

function RequesterPanel({
  ticket: { asker, opened_by, created_at },
}: {
  ticket: InboxTicket;
}): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  return (
    <Panel title={t('outreach.inbox.asker')}>
      <p className="text-lg font-bold">{opened_by}</p>
      <Facts
        rows={[
          [t('outreach.inbox.account'), t(`outreach.inbox.kind.${asker.kind}`)],
          [t('outreach.church'), asker.church_name],
          [t('auth.email'), asker.email],
          [t('auth.phone'), asker.phone],
          [t('settings.language'), languageName(asker.language)],
          [t('outreach.inbox.opened'), formatTime(created_at)],
        ]}
      />
      {asker.kind !== 'admin' && can('User:CanView', asker._id) && (
        <ButtonLink to={`/admin/users/${asker._id}`}>{t('outreach.inbox.open_account')}</ButtonLink>
      )}
    </Panel>
  );
}

function Thread({ ticket }: { ticket: WholeInboxTicket }): ReactElement {
  const { t } = useTranslation();
  const downloader = useDownload();
  const runAction = useRunAction();
  const toast = useToast();
  const [replies, setReplies] = useState(0);
  const { _id: id, status, version } = ticket;
  const mayAnswer = useCan()('SupportTicket:CanUpdate', id);
  const closed = status === 'closed';
  const toggle = (): void =>
    runAction(
      {
        call: setTicketStatus,
        params: { id },
        body: { status: closed ? 'open' : 'closed', version },
      },
      t(closed ? 'outreach.inbox.reopened' : 'outreach.inbox.closed'),
    );
  const answer = (form: FormData): Promise<Failure | undefined> =>
    runMutation(
      { call: answerTicket, params: { id }, body: { message: '' } },
      () => {
        setReplies(replies + 1);
        toast(t('outreach.inbox.answered'));
      },
      { form },
    );
  return (
    <div className="flex min-w-0 flex-col gap-4">
      <div className="flex items-center justify-between gap-3 text-sm">
        <TicketBadge status={status} />
        {mayAnswer && (
          <Button icon={closed ? RotateCcw : CircleCheck} onClick={toggle}>
            {t(closed ? 'outreach.inbox.reopen' : 'outreach.inbox.close')}
          </Button>
        )}
      </div>
      <Conversation
        messages={ticket.messages}
        authorOf={({ author }) => author || t('support.team')}
        onDownload={(attachment_id) =>
          downloader.start({ call: getAnyAttachment, params: { id, attachment_id } })
        }
      />
      {mayAnswer && <MessageForm key={replies} onSend={answer} />}
    </div>
  );
}

export function AnswerPage(): ReactElement {
  const { t } = useTranslation();
  const { id = '' } = useParams();
  const query = useStaffQuery({ call: getAnyTicket, params: { id } });
  return (
    <RecordPage
      query={query}
      titleOf={(ticket) => ticket.subject}
      up={{ to: '/admin/support', label: t('console.menu.support') }}
    >
      {(ticket) => (
        <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,44rem)_22rem]">
          <Thread key={id} ticket={ticket} />
          <RequesterPanel ticket={ticket} />
        </div>
      )}
    </RecordPage>
  );
}
