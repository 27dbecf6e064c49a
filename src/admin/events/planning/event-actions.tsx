import { Ban, EyeOff, Globe, Trash2, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import {
  cancelEvent,
  publishEvent,
  removeEvent,
  unpublishEvent,
  type PlannedEvent,
} from '#common/events/api/admin-events.ts';
import { MAX_LABEL_LENGTH } from '#common/events/limits.ts';
import { registrationOn } from '#common/events/terms.ts';
import { formatDay } from '#common/platform/days.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Notice } from '#src/components/notice.tsx';
import { todayIn } from '#src/lib/format-time.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { formatCount } from '#src/staff/format.ts';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { ReasonDialog } from '#src/staff/reason-dialog.tsx';
import { useCan } from '#src/staff/use-can.ts';

/** What would keep members from booking once they see the event. */
function PublishWarnings({ event }: { event: PlannedEvent }): ReactElement[] {
  const { t } = useTranslation();
  const { center, availability, opens_day: opens, closes_day: closes, end_day: ends } = event;
  const registration = registrationOn(todayIn(event.time_zone), event);
  const warnings = [
    registration === 'closed' && t('planning.publish_closed', { date: formatDay(closes ?? ends) }),
    registration === 'not_yet_open' && opens && t('events.opens_on', { date: formatDay(opens) }),
    center &&
      availability.kinds.length === 0 &&
      t('planning.publish_no_rooms', { center: center.name }),
  ];
  return warnings.flatMap((warning) =>
    warning ? (
      <Notice key={warning} tone="waiting" icon={TriangleAlert}>
        {warning}
      </Notice>
    ) : (
      []
    ),
  );
}

export function PublishButton({ event }: { event: PlannedEvent }): ReactElement | null {
  const { t } = useTranslation();
  const runAction = useRunAction();
  // It is kept, so that a colleague's change cannot turn an open dialog into its opposite.
  const [asked, setAsked] = useState<'publish' | 'unpublish'>();
  const mayChange = useCan()('Event:CanUpdate', event._id);
  if (!mayChange || event.status === 'cancelled') return null;
  const offered = event.status === 'draft' ? 'publish' : 'unpublish';
  const change = (verb: typeof offered): void =>
    runAction(
      { call: verb === 'publish' ? publishEvent : unpublishEvent, params: { id: event._id } },
      t('staff.saved'),
    );
  return (
    <>
      <Button icon={offered === 'publish' ? Globe : EyeOff} onClick={() => setAsked(offered)}>
        {t(`planning.${offered}`)}
      </Button>
      {asked && (
        <Confirm
          title={t(`planning.${asked}`)}
          text={
            asked === 'publish'
              ? t('planning.publish_text', {
                  audience: event.audience?.name ?? t('planning.everyone'),
                })
              : t('planning.unpublish_text')
          }
          action={t(`planning.${asked}`)}
          look={asked === 'publish' ? 'main' : 'danger'}
          onConfirm={() => change(asked)}
          onClose={() => setAsked(undefined)}
        >
          {asked === 'publish' && <PublishWarnings event={event} />}
        </Confirm>
      )}
    </>
  );
}

/** The two ways to end an event. */
export function EndingActions({ event }: { event: PlannedEvent }): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const runAction = useRunAction();
  const navigate = useNavigate();
  const [open, setOpen] = useState<'cancel' | 'remove'>();
  const close = (): void => setOpen(undefined);
  const { _id: id, name } = event;
  const remove = (): void =>
    runAction({ call: removeEvent, params: { id } }, t('outreach.removed'), () =>
      navigate('/admin/events'),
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
      {open === 'cancel' && (
        <ReasonDialog
          title={t('planning.cancel_event')}
          text={t('planning.cancel_event_text', { total: formatCount(event.booked_count) })}
          action={t('planning.cancel_and_refund')}
          field={{ hint: t('planning.reason_hint'), maxLength: MAX_LABEL_LENGTH }}
          done={t('events.called_off')}
          send={(reason, then) =>
            runMutation({ call: cancelEvent, params: { id }, body: { reason } }, then)
          }
          onClose={close}
        />
      )}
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
