import type { TFunction } from 'i18next';
import { Megaphone } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  listEventMessages,
  previewEventMessage,
  sendEventMessage,
  type EventMessage,
} from '#common/events/api/event-desk.ts';
import { MAX_MESSAGE_LENGTH } from '#common/events/limits.ts';
import { RECIPIENT_STATUSES } from '#common/messaging/outreach.ts';
import { MAX_BULK_PAGES, measureSms } from '#common/messaging/sms.ts';
import { SmsCost } from '#src/admin/messaging/compose-page.tsx';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { formatCount, joinDetails } from '#src/staff/format.ts';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import type { OfEvent } from './event-frame.tsx';

function MessageDialog({ event, onClose }: OfEvent & { onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose, t('planning.sent'));
  const params = { id: event._id };
  const query = useStaffQuery({ call: previewEventMessage, params });
  const form = useForm(
    { text: '', by_sms: false },
    {
      check: ({ text, by_sms }) => ({
        text:
          requiredProblem(t, text) ||
          (by_sms && pages > MAX_BULK_PAGES && t('errors.sms_too_long')),
      }),
      async send(values, message_id): Promise<Failure | undefined> {
        const failure = await runMutation(
          { call: sendEventMessage, params, body: { ...values, message_id } },
          saved,
        );
        // The writer is told that an earlier version has gone, and may then send this one too.
        if (failure?.code === 'broadcast_conflict') form.renewId();
        return failure;
      },
    },
  );
  const pages: number = measureSms(form.values.text.trim() + (query.data?.sms?.footer ?? '')).pages;
  return (
    <FormDialog
      {...form.frame}
      title={t('planning.write')}
      text={t('planning.write_text')}
      action={t('outreach.sms.send')}
      onClose={onClose}
    >
      <TextArea
        {...form.field('text')}
        label={t('support.message')}
        rows={4}
        maxLength={MAX_MESSAGE_LENGTH}
      />
      <Loaded query={query}>
        {({ members, sms }) => (
          <div>
            {sms && <CheckField {...form.field('by_sms')} label={t('planning.also_by_sms')} />}
            <Facts rows={[[t('planning.in_the_app'), formatCount(members)]]} />
            {sms && form.values.by_sms && <SmsCost preview={sms} pages={pages} />}
          </div>
        )}
      </Loaded>
    </FormDialog>
  );
}

function describeSms(
  t: TFunction,
  { counts, held_by: heldBy }: NonNullable<EventMessage['sms']>,
): string {
  const results = RECIPIENT_STATUSES.flatMap((status) =>
    counts[status] > 0 ? `${t(`outreach.result.${status}`)}: ${formatCount(counts[status])}` : [],
  );
  return joinDetails(heldBy && t('outreach.sms.held'), ...results);
}

export function MessagesTab({ event }: OfEvent): ReactElement {
  const { t } = useTranslation();
  const [writing, setWriting] = useState(false);
  return (
    <>
      <ResourceList
        label={t('planning.tab.messages')}
        call={listEventMessages}
        params={{ id: event._id }}
        actions={
          event.status !== 'cancelled' && (
            <Button icon={Megaphone} onClick={() => setWriting(true)}>
              {t('planning.write')}
            </Button>
          )
        }
        empty={{
          icon: Megaphone,
          title: t('planning.no_messages'),
          text: t('planning.write_text'),
        }}
        columns={[
          {
            title: t('support.message'),
            card: 'title',
            cell: (row) => <span className="block max-w-xl whitespace-pre-line">{row.text}</span>,
          },
          {
            title: t('gift.date'),
            card: 'under',
            cell: (row) => joinDetails(formatTime(row.sent_at), row.sent_by),
          },
          { title: t('planning.in_the_app'), count: (row) => row.notified },
          { title: t('outreach.part.sms'), cell: ({ sms }) => sms && describeSms(t, sms) },
        ]}
      />
      {writing && <MessageDialog event={event} onClose={() => setWriting(false)} />}
    </>
  );
}
