import { CalendarClock, Copy, Plus } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { PlannedEvent } from '#common/events/api/admin-events.ts';
import { addActivity, editActivity, removeActivity } from '#common/events/api/event-parts.ts';
import { MAX_LABEL_LENGTH, MAX_MESSAGE_LENGTH } from '#common/events/limits.ts';
import { addDays, daysBetween } from '#common/platform/days.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Hero } from '#src/components/hero.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { formatWeekday } from '#src/features/events/event-labels.ts';
import { Programme } from '#src/features/events/programme.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { IconButton } from '#src/staff/icon-button.tsx';
import { useRunAction, useSaved } from '#src/staff/mutation-feedback.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { RowActions } from '../centers/center-lists.tsx';
import { useMayPlan, type OfEvent } from './event-frame.tsx';

type Item = PlannedEvent['activities'][number];
/** With `copy`, a new activity begins like that one, on the next day. */
type Editing = { activity?: Item; copy?: true };

function ActivityDialog({
  event,
  activity,
  copy,
  onClose,
}: OfEvent & Editing & { onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const days = Array.from({ length: daysBetween(event.start_day, event.end_day) + 1 }, (_, index) =>
    addDays(event.start_day, index),
  );
  const {
    title = '',
    place = '',
    description = '',
    start_time = '',
    day = event.activities.at(-1)?.day ?? event.start_day,
  } = activity ?? {};
  const changed = copy ? undefined : activity;
  const form = useForm(
    {
      title,
      day: (copy && days[days.indexOf(day) + 1]) || day,
      start_time,
      end_time: activity?.end_time ?? '',
      place,
      description,
    },
    {
      check: (values) => ({
        title: requiredProblem(t, values.title),
        start_time: requiredProblem(t, values.start_time),
        end_time:
          values.end_time !== '' &&
          values.end_time <= values.start_time &&
          t('planning.ends_too_soon'),
      }),
      send(values) {
        const body = { ...values, end_time: values.end_time || null };
        return changed
          ? runMutation(
              {
                call: editActivity,
                params: { id: event._id, activity_id: changed._id },
                body: { ...body, version: changed.version },
              },
              saved,
            )
          : runMutation({ call: addActivity, params: { id: event._id }, body }, saved);
      },
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t(changed ? 'planning.edit_activity' : 'planning.add_activity')}
      onClose={onClose}
    >
      <StaffTextField
        {...form.field('title')}
        label={t('planning.activity_title')}
        maxLength={MAX_LABEL_LENGTH}
      />
      <SelectField
        {...form.field('day')}
        label={t('planning.day')}
        choices={choicesOf(days, formatWeekday)}
      />
      <div className="grid grid-cols-2 gap-2">
        <TextField {...form.field('start_time')} type="time" label={t('history.from')} />
        <TextField {...form.field('end_time')} type="time" label={t('history.to')} />
      </div>
      <StaffTextField
        {...form.field('place')}
        label={t('planning.place')}
        maxLength={MAX_LABEL_LENGTH}
      />
      <TextArea
        {...form.field('description')}
        label={t('planning.description')}
        rows={2}
        maxLength={MAX_MESSAGE_LENGTH}
      />
    </FormDialog>
  );
}

export function ProgrammeTab({ event }: OfEvent): ReactElement {
  const { t } = useTranslation();
  const mayPlan = useMayPlan(event);
  const runAction = useRunAction();
  const [editing, setEditing] = useState<Editing>();
  const [going, setGoing] = useState<Item>();
  const remove = (activity_id: string): void =>
    runAction(
      { call: removeActivity, params: { id: event._id, activity_id } },
      t('outreach.removed'),
    );
  const actions = (activity: Item): ReactNode =>
    mayPlan && (
      <RowActions
        name={activity.title}
        onEdit={() => setEditing({ activity })}
        onRemove={() => setGoing(activity)}
      >
        <IconButton
          icon={Copy}
          label={`${t('planning.copy')}: ${activity.title}`}
          onClick={() => setEditing({ activity, copy: true })}
        />
      </RowActions>
    );
  return (
    <div className="flex max-w-3xl flex-col gap-4">
      {mayPlan && (
        <Button icon={Plus} className="self-start text-sm" onClick={() => setEditing({})}>
          {t('planning.add_activity')}
        </Button>
      )}
      <h2 className="sr-only">{t('events.programme')}</h2>
      {event.activities.length === 0 && (
        <Hero
          icon={CalendarClock}
          title={t('planning.no_activities')}
          text={t('planning.no_activities_text')}
        />
      )}
      <Programme activities={event.activities} actions={actions} />
      {editing && (
        <ActivityDialog event={event} {...editing} onClose={() => setEditing(undefined)} />
      )}
      {going && (
        <Confirm
          title={t('outreach.remove_named', { name: going.title })}
          text={t('planning.no_undo')}
          action={t('outreach.remove')}
          onConfirm={() => remove(going._id)}
          onClose={() => setGoing(undefined)}
        />
      )}
    </div>
  );
}
