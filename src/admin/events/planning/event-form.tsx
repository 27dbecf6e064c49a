import { ImagePlus } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { getChurchMapEntry } from '#common/churches/api/churches.ts';
import { addEvent, editEvent, type PlannedEvent } from '#common/events/api/admin-events.ts';
import { listCenters } from '#common/events/api/event-centers.ts';
import { placeOfCenter } from '#common/events/center-place.ts';
import { MAX_ABOUT_LENGTH, MAX_LABEL_LENGTH, MAX_PLACE_LENGTH } from '#common/events/limits.ts';
import type { Call } from '#common/platform/api/call.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { IMAGE_TYPES } from '#common/platform/uploads.ts';
import { Button } from '#src/components/button.tsx';
import { FieldProblem } from '#src/components/field-problem.tsx';
import { FileButton } from '#src/components/file-button.tsx';
import { Form } from '#src/components/form.tsx';
import { Picture } from '#src/components/picture.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { ChurchPicker } from '#src/features/churches/church-picker.tsx';
import { toFormData, shrinkImage } from '#src/lib/files.ts';
import { newId } from '#src/lib/new-id.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm, type FormState } from '#src/lib/use-form.ts';
import type { ApiRequest } from '#src/offline/request.ts';
import { namedChoices } from '#src/staff/choices.ts';
import { formatCount } from '#src/staff/format.ts';
import { InnerPage } from '#src/staff/inner-page.tsx';
import { tooLarge } from '#src/staff/logo-field.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { Panel } from '#src/staff/panel.tsx';
import { PriceField } from '#src/staff/price-field.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { IntegerField, StaffTextField } from '#src/staff/text-fields.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { checkEventDraft, draftOfEvent, fieldsToSend, type EventDraft } from './event-draft.ts';

const PICTURE_SIDE_PX = 1400;

interface PictureFieldProps {
  url: string | null;
  value: File | null | undefined;
  problem?: string;
  onChange: (value: File | null) => void;
  onShrinking: (work: Promise<void>) => void;
}

function PictureField({
  url,
  value,
  problem,
  onChange,
  onShrinking,
}: PictureFieldProps): ReactElement {
  const { t } = useTranslation();
  const chosen = useMemo(() => value && URL.createObjectURL(value), [value]);
  useEffect(() => (chosen ? () => URL.revokeObjectURL(chosen) : undefined), [chosen]);
  const shown = value === undefined ? url : (chosen ?? null);
  return (
    <div className="flex flex-col gap-2 text-sm">
      <Picture url={shown} className="aspect-2/1 rounded-xl object-cover" />
      <div className="flex flex-wrap gap-2">
        <FileButton
          label={t('planning.choose_picture')}
          icon={ImagePlus}
          types={IMAGE_TYPES}
          onPick={([file]) =>
            file && onShrinking(shrinkImage(file, PICTURE_SIDE_PX).then(onChange))
          }
        />
        {shown && (
          <Button look="quiet" onClick={() => onChange(null)}>
            {t('outreach.remove')}
          </Button>
        )}
      </div>
      <FieldProblem text={problem} />
    </div>
  );
}

/** Adds an event, or changes the one that it is given. */
export function EventForm({ event }: { event?: PlannedEvent }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const saved = useSaved();
  const can = useCan();
  const [{ id, version }] = useState(() => ({
    id: event?._id ?? newId(),
    version: event?.version,
  }));
  async function done(): Promise<void> {
    await navigate(`/admin/events/${id}`);
    saved();
  }
  const form: FormState<EventDraft> = useForm(draftOfEvent(event), {
    check: (values) => checkEventDraft(t, values, currency),
    async send(values) {
      const [fields, pictures] = [
        fieldsToSend(t, values, currency),
        values.picture ? [values.picture] : [],
      ];
      const call: ApiRequest<typeof addEvent> | ApiRequest<typeof editEvent> =
        version === undefined
          ? { call: addEvent, body: { ...fields, _id: id } }
          : {
              call: editEvent,
              params: { id },
              body: { ...fields, version, remove_picture: values.picture === null },
            };
      return (
        tooLarge(pictures) ??
        runMutation<Call>(call, done, {
          form: toFormData(call.body as Record<string, string | boolean>, 'picture', pictures),
        })
      );
    },
  });
  const { values, field } = form;
  const churchId = values.church_id?._id;
  const church = useStaffQuery(
    churchId && churchId !== event?.church._id
      ? { call: getChurchMapEntry, params: { id: churchId } }
      : null,
  ).data;
  const currency: Currency = church?.currency ?? event?.currency ?? 'GHS';
  const listed = useStaffQuery(
    can('EventCenter:CanView') ? { call: listCenters, query: { limit: MAX_PAGE_SIZE } } : null,
  ).data?.data;
  const centers = listed ?? (event?.center ? [{ ...event.center, address: '' }] : []);
  function chooseCenter(centerId: string): void {
    field('center_id').onChange(centerId);
    const center = centers.find(({ _id }) => _id === centerId);
    // Only a place that was typed for an event with no center stays.
    const follows =
      values.center_id !== '' || ['', ...centers.map(placeOfCenter)].includes(values.place.trim());
    if (center && follows) field('place').onChange(placeOfCenter(center));
  }
  const dayField = (
    name: keyof EventDraft & `${string}_${'day' | 'until'}`,
    label: string,
    hint?: string,
  ): ReactElement => (
    <TextField {...field(name)} type="date" label={label} hint={hint} className="px-2!" />
  );
  return (
    <div className="max-w-5xl [&>form>button]:max-w-sm">
      <Form {...form.frame} action={t(event ? 'account.save' : 'planning.save_draft')}>
        <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
          <Panel title={t('events.event')}>
            <StaffTextField
              {...field('name')}
              label={t('outreach.name')}
              maxLength={MAX_LABEL_LENGTH}
            />
            <div className="grid grid-cols-2 gap-2">
              {dayField('start_day', t('planning.first_day'))}
              {dayField('end_day', t('planning.last_day'))}
            </div>
            <SelectField
              {...field('center_id')}
              label={t('planning.center')}
              choices={[{ value: '', label: t('planning.no_center') }, ...namedChoices(centers)]}
              onChange={chooseCenter}
            />
            <StaffTextField
              {...field('place')}
              label={t('planning.place')}
              maxLength={MAX_PLACE_LENGTH}
            />
            <TextArea
              {...field('description')}
              label={t('planning.description')}
              maxLength={MAX_ABOUT_LENGTH}
            />
            <PictureField
              {...field('picture')}
              url={event?.picture_url ?? null}
              onShrinking={form.waitFor}
            />
          </Panel>
          <div className="flex flex-col gap-4">
            <Panel title={t('planning.registration')}>
              <ChurchPicker
                {...field('audience_id')}
                level="any"
                label={t('planning.audience')}
                hint={t('planning.audience_hint')}
              />
              <div className="grid grid-cols-2 gap-2">
                {dayField('opens_day', t('planning.opens'), t('planning.opens_hint'))}
                {dayField('closes_day', t('planning.closes'), t('planning.closes_hint'))}
              </div>
              <IntegerField
                {...field('capacity')}
                label={t('planning.capacity')}
                hint={[
                  event && `${t('planning.registered')}: ${formatCount(event.booked_count)}.`,
                  t('planning.empty_no_limit'),
                ]
                  .filter(Boolean)
                  .join(' ')}
              />
            </Panel>
            <Panel title={t('console.group.money')}>
              <ChurchPicker
                {...field('church_id')}
                level="any"
                label={t('planning.paid_church')}
                hint={t('planning.paid_church_hint')}
              />
              <PriceField
                {...field('fee_minor')}
                currency={currency}
                label={t('planning.fee')}
                hint={t('planning.fee_hint')}
              />
              <div className="grid grid-cols-2 gap-2">
                <IntegerField
                  {...field('refund_percent')}
                  label={t('planning.refund_percent')}
                  hint={t('planning.refund_percent_hint')}
                />
                {dayField(
                  'refund_until',
                  t('planning.refund_until'),
                  t('planning.refund_until_hint'),
                )}
              </div>
            </Panel>
          </div>
        </div>
      </Form>
    </div>
  );
}

export function NewEventPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <InnerPage
      title={t('planning.add_event')}
      up={{ to: '/admin/events', label: t('events.title') }}
    >
      <EventForm />
    </InnerPage>
  );
}
