import { Paperclip } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Ticket, WholeTicket } from '#common/console/api/support.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { formatTime } from '#src/lib/format-time.ts';

interface ConversationProps<Message> {
  messages: Message[];
  authorOf: (message: Message) => string;
  onDownload: (attachmentId: string) => void;
}

export function Conversation<Message extends WholeTicket['messages'][number]>({
  messages,
  authorOf,
  onDownload,
}: ConversationProps<Message>): ReactElement {
  return (
    <ol className="flex flex-col gap-3">
      {messages.map((each) => (
        <li
          key={each._id}
          className={`flex flex-col gap-1 p-3 ${each.from_support ? 'ml-6 rounded-2xl bg-accent-wash' : 'card mr-6'}`}
        >
          <p className="text-xs text-soft">{`${authorOf(each)} · ${formatTime(each.created_at)}`}</p>
          <p className="whitespace-pre-wrap">{each.message}</p>
          {each.attachments.map((file) => (
            <Button
              key={file._id}
              icon={Paperclip}
              className="text-sm"
              onClick={() => onDownload(file._id)}
            >
              <span className="truncate">{file.name}</span>
            </Button>
          ))}
        </li>
      ))}
    </ol>
  );
}

export function TicketBadge({ status }: Pick<Ticket, 'status'>): ReactElement {
  const { t } = useTranslation();
  return <Badge status={status} label={t(`support.status.${status}`)} />;
}
