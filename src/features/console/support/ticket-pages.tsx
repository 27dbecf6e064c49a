import { CircleHelp, LifeBuoy } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams } from 'react-router-dom';
import {
  getAttachment,
  getTicket,
  listTickets,
  openTicket,
  replyToTicket,
  type WholeTicket,
} from '#common/console/api/support.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { Pager, usePageNumber } from '#src/components/pager.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { api, cached } from '#src/lib/api.ts';
import { formatTime } from '#src/lib/format-time.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { ON_EACH_VISIT, useQueryState } from '#src/lib/use-query-state.ts';
import type { ApiRequest } from '#src/offline/request.ts';
import { Conversation, TicketBadge } from './conversation.tsx';
import { MessageForm } from './message-form.tsx';

const { useTicketsQuery, useTicketQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    tickets: build.query(
      cached((page: number) => ({ call: listTickets, query: { page } }), 'support'),
    ),
    ticket: build.query(cached((id: string) => ({ call: getTicket, params: { id } }), 'support')),
  }),
});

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

export function TicketsPage(): ReactElement {
  const { t } = useTranslation();
  const query = useQueryState(useTicketsQuery(usePageNumber(), ON_EACH_VISIT));
  return (
    <Page title={t('support.title')}>
      <Rows>
        <Row
          icon={CircleHelp}
          label={t('content.faqs')}
          detail={t('content.faqs_hint')}
          to="/faqs"
        />
      </Rows>
      <ButtonLink to="/support/new" look="main">
        {t('support.new')}
      </ButtonLink>
      <Loaded query={query}>
        {(page) =>
          page.total === 0 ? (
            <Hero icon={LifeBuoy} title={t('support.empty')} text={t('support.empty_text')} />
          ) : (
            <>
              <Rows>
                {page.data.map(({ _id, subject, status, updated_at }) => (
                  <Row
                    key={_id}
                    to={`/support/${_id}`}
                    label={subject}
                    detail={formatTime(updated_at)}
                    end={<TicketBadge status={status} />}
                  />
                ))}
              </Rows>
              <Pager of={page} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
