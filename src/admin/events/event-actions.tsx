import { Ban, EyeOff, Globe, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type * as calls from '#common/api/admin-events.ts';
import { MAX_LABEL_LENGTH } from '#common/events/limits.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { needed } from '#src/features/auth/check-fields.ts';
import { todayIn } from '#src/features/recurring/read-repeat.ts';
import { attempt, useReport } from '#src/lib/attempt.ts';
import { useForm } from '#src/lib/use-form.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { formatCount } from '#src/staff/format-count.ts';
import { useCan } from '#src/staff/use-can.ts';
import { useSaved } from '#src/staff/use-saved.ts';

function CancelDialog({
  event,
  onClose,
}: {
  event: calls.PlannedEvent;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose)(t('events.called_off'));
  const form = useForm(
    { reason: '' },
    {
      check: ({ reason }) => ({ reason: needed(t, reason) }),
      send: (body) =>
        attempt<typeof calls.cancelEvent>(
          { method: 'POST', path: 'admin/events/:id/cancel', params: { id: event._id }, body },
          saved,
        ),
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t('planning.cancel_event')}
      text={t('planning.cancel_event_text', { total: formatCount(event.booked_count) })}
      look="danger"
      action={t('planning.cancel_and_refund')}
      onClose={onClose}
    >
      <TextField
        {...form.field('reason')}
        label={t('church.reason')}
        hint={t('planning.reason_hint')}
        autoComplete="off"
        maxLength={MAX_LABEL_LENGTH}
      />
    </FormDialog>
  );
}

export function PublishButton({ event }: { event: calls.PlannedEvent }): ReactElement | null {
  const { t } = useTranslation();
  const [report, saved] = [useReport(), useSaved()];
  const [asking, setAsking] = useState(false);
  const mayChange = useCan()('Event:CanUpdate', event._id);
  if (!mayChange || event.status === 'cancelled') return null;
  const verb = event.status === 'draft' ? 'publish' : 'unpublish';
  const change = (): void =>
    report(
      attempt<typeof calls.publishEvent | typeof calls.unpublishEvent>(
        { method: 'POST', path: `admin/events/:id/${verb}`, params: { id: event._id } },
        saved(t('staff.saved')),
      ),
    );
  return (
    <>
      <Button icon={verb === 'publish' ? Globe : EyeOff} onClick={() => setAsking(true)}>
        {t(`planning.${verb}`)}
      </Button>
      {asking && (
        <Confirm
          title={t(`planning.${verb}`)}
          text={
            verb === 'publish'
              ? t('planning.publish_text', {
                  audience: event.audience?.name ?? t('planning.everyone'),
                })
              : t('planning.unpublish_text')
          }
          action={t(`planning.${verb}`)}
          look={verb === 'publish' ? 'main' : 'danger'}
          onConfirm={change}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

/** The two ways to end an event. */
export function EndingActions({ event }: { event: calls.PlannedEvent }): ReactElement {
  const { t } = useTranslation();
  const [can, report, saved, navigate] = [useCan(), useReport(), useSaved(), useNavigate()];
  const [open, setOpen] = useState<'cancel' | 'remove'>();
  const close = (): void => setOpen(undefined);
  const { _id: id, name } = event;
  const remove = (): void =>
    report(
      attempt<typeof calls.removeEvent>(
        { method: 'DELETE', path: 'admin/events/:id', params: { id } },
        async () => {
          await navigate('/admin/events');
          saved(t('outreach.removed'))();
        },
      ),
    );
  const isOn = event.status !== 'cancelled' && event.end_day >= todayIn(event.time_zone);
  return (
    <div className="flex flex-wrap gap-2 text-sm empty:hidden max-sm:*:grow">
      {isOn && can('Event:CanRefund', id) && (
        <Button look="danger" icon={Ban} onClick={() => setOpen('cancel')}>
          {t('planning.cancel_event')}
        </Button>
      )}
      {event.removable && can('Event:CanDelete', id) && (
        <Button look="danger" icon={Trash2} onClick={() => setOpen('remove')}>
          {t('planning.remove_event')}
        </Button>
      )}
      {open === 'cancel' && <CancelDialog event={event} onClose={close} />}
      {open === 'remove' && (
        <Confirm
          title={t('outreach.remove_named', { name })}
          text={t('planning.no_undo')}
          action={t('outreach.remove')}
          onConfirm={remove}
          onClose={close}
        />
      )}
    </div>
  );
}
