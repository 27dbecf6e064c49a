import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams } from 'react-router-dom';
import {
  getAttachment,
  openTicket,
  replyToTicket,
  type WholeTicket,
} from '#common/console/api/support.ts';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { ON_EACH_VISIT, useQueryState } from '#src/lib/use-query-state.ts';
import type { ApiRequest } from '#src/offline/request.ts';
import { Conversation, TicketBadge } from './conversation.tsx';
import { MessageForm } from './message-form.tsx';
import { useTicketQuery } from './support-api.ts';

/** The fields travel in the form, with the files. */
const IN_THE_FORM = { subject: '', message: '' };

function replyTo(id: string): ApiRequest<typeof replyToTicket> {
  return { call: replyToTicket, params: { id }, body: IN_THE_FORM };
}

export function NewTicketPage(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const open = { call: openTicket, body: IN_THE_FORM } as const;
  const show = ({ _id }: WholeTicket): unknown => navigate(`/support/${_id}`, { replace: true });
  return (
    <Page title={t('support.new')}>
      <MessageForm
        opening
        // A ticket has the id of its first message.
        onSend={(form, ticketId) =>
          ticketId === undefined
            ? runMutation(open, show, { form })
            : runMutation(replyTo(ticketId), show, { form })
        }
      />
    </Page>
  );
}

export function TicketPage(): ReactElement {
  const { t } = useTranslation();
  const downloader = useDownload();
  const { id = '' } = useParams();
  const query = useQueryState(useTicketQuery(id, ON_EACH_VISIT));
  const [replies, setReplies] = useState(0);
  const sent = (): void => setReplies(replies + 1);
  const download = (attachment_id: string): void =>
    downloader.start({ call: getAttachment, params: { id, attachment_id } });
  return (
    <Page title={query.data?.subject ?? t('support.title')}>
      <Loaded query={query}>
        {({ status, opened_by, messages }) => (
          <>
            <p>
              <TicketBadge status={status} />
            </p>
            <Conversation
              messages={messages}
              authorOf={({ from_support }) => (from_support ? t('support.team') : opened_by)}
              onDownload={download}
            />
            <MessageForm
              key={replies}
              onSend={(form) => runMutation(replyTo(id), sent, { form })}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
