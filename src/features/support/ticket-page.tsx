import { Paperclip } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams } from 'react-router-dom';
import type * as calls from '#common/api/support.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { attempt } from '#src/lib/attempt.ts';
import { formatTime } from '#src/lib/format-time.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { ON_EACH_VISIT, useFresh } from '#src/lib/use-fresh.ts';
import { MessageForm } from './message-form.tsx';
import { ticketPath, useTicketQuery, type Desk } from './support-api.ts';

/** The fields travel in the form, with the files. */
const IN_THE_FORM = { subject: '', message: '' };

export function NewTicketPage(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const call = { method: 'POST', path: 'auth/support-tickets', body: IN_THE_FORM } as const;
  return (
    <Page title={t('support.new')}>
      <MessageForm
        opening
        onSend={(form) =>
          attempt<typeof calls.openTicket>(
            call,
            ({ _id }) => navigate(ticketPath('auth', _id), { replace: true }),
            { form },
          )
        }
      />
    </Page>
  );
}

export function TicketPage({ desk }: { desk: Desk }): ReactElement {
  const { t } = useTranslation();
  const downloader = useDownload();
  const { id = '' } = useParams();
  const query = useFresh(useTicketQuery({ desk, id }, ON_EACH_VISIT));
  const [replies, setReplies] = useState(0);
  const reply = {
    method: 'POST',
    path: `${desk}/support-tickets/:id/messages`,
    params: { id },
    body: IN_THE_FORM,
  } as const;
  const sent = (): void => {
    setReplies(replies + 1);
    query.retry();
  };
  const download = (attachment_id: string): void =>
    downloader.start<typeof calls.getAttachment | typeof calls.getAnyAttachment>({
      method: 'GET',
      path: `${desk}/support-tickets/:id/attachments/:attachment_id`,
      params: { id, attachment_id },
    });
  return (
    <Page title={query.data?.subject ?? t('support.title')}>
      <Loaded query={query}>
        {({ status, opened_by, messages }) => (
          <>
            <p>
              <Badge status={status} label={t(`support.status.${status}`)} />
            </p>
            <ol className="flex flex-col gap-3">
              {messages.map(({ _id, from_support, message, attachments, created_at }) => (
                <li
                  key={_id}
                  className={`flex flex-col gap-1 p-3 ${from_support ? 'ml-6 rounded-2xl bg-accent-wash' : 'card mr-6'}`}
                >
                  <p className="text-xs text-soft">{`${from_support ? t('support.team') : opened_by} · ${formatTime(created_at)}`}</p>
                  <p className="whitespace-pre-wrap">{message}</p>
                  {attachments.map((file) => (
                    <Button
                      key={file._id}
                      icon={Paperclip}
                      className="text-sm"
                      onClick={() => download(file._id)}
                    >
                      <span className="truncate">{file.name}</span>
                    </Button>
                  ))}
                </li>
              ))}
            </ol>
            <MessageForm
              key={replies}
              onSend={(form) =>
                attempt<typeof calls.replyToTicket | typeof calls.answerTicket>(reply, sent, {
                  form,
                })
              }
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
