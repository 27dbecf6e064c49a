import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { RoomOffer } from '#common/events/api/admin-events.ts';
import { listAttendees, moveAttendee, type AttendeeRow } from '#common/events/api/event-desk.ts';
import { admits } from '#common/events/kinds.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { Notice } from '#src/components/notice.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { describeBed } from '#src/features/events/event-labels.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { namedChoices } from '#src/staff/choices.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { formatShare } from '#src/staff/format.ts';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import type { OfEvent } from './event-frame.tsx';
import { useRoomOffer, type OfferedRoom } from './room-offer.ts';

/** Moves someone to a room with a free bed, or swaps them with someone in a full one. */
export function MoveDialog({
  event,
  person,
  onClose,
}: OfEvent & { person: AttendeeRow; onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose, t('planning.moved', { name: person.name }));
  const { _id: id } = event;
  const blocks =
    useRoomOffer(id).data?.blocks.filter(
      ({ sex, rooms }) => admits(sex, person.sex) && rooms.some(({ promised }) => promised),
    ) ?? [];
  const form = useForm(
    { block: '', accommodation_id: '', swap_with: '' },
    {
      check: ({ swap_with }) => ({
        accommodation_id: block && !room && t('access.choose_one'),
        swap_with: isFull && swap_with === '' && t('access.choose_one'),
      }),
      send: ({ swap_with }): Promise<Failure | undefined> =>
        runMutation(
          {
            call: moveAttendee,
            params: { id, attendee_id: person._id },
            body: {
              accommodation_id: room?._id ?? null,
              swap_with: (isFull && swap_with) || undefined,
            },
          },
          saved,
        ),
    },
  );
  const { values } = form;
  const ownBlock =
    blocks.find(({ rooms }) => rooms.some(({ _id }) => _id === person.bed?.accommodation_id)) ??
    blocks[0];
  const block: RoomOffer['blocks'][number] | undefined =
    values.block === '' ? ownBlock : blocks.find(({ _id }) => _id === values.block);
  const rooms =
    block?.rooms.filter((each) => each.promised && each._id !== person.bed?.accommodation_id) ?? [];
  const room: OfferedRoom | undefined = rooms.find(({ _id }) => _id === values.accommodation_id);
  const isFull: boolean = room !== undefined && room.taken >= room.beds;
  const sleepers =
    useStaffQuery(
      room && room.taken > 0
        ? {
            call: listAttendees,
            params: { id },
            query: { accommodation_id: room._id, limit: MAX_PAGE_SIZE },
          }
        : null,
    ).data?.data ?? [];
  const blank = { value: '', label: '' };
  return (
    <FormDialog
      {...form.frame}
      title={t('planning.move_named', { name: person.name })}
      text={t('planning.move_text', { room: describeBed(person.bed) ?? t('events.no_bed') })}
      action={t(isFull ? 'planning.swap' : 'planning.move')}
      onClose={onClose}
    >
      <SelectField
        {...form.field('block')}
        value={block?._id ?? 'none'}
        label={t('events.block')}
        choices={[...namedChoices(blocks), { value: 'none', label: t('events.no_bed') }]}
      />
      {block && (
        <SelectField
          {...form.field('accommodation_id')}
          label={t('events.room')}
          choices={[
            blank,
            ...rooms.map((each) => ({
              value: each._id,
              label: `${each.name} · ${each.type} · ${formatShare(each.taken, each.beds)}`,
            })),
          ]}
        />
      )}
      {isFull && (
        <SelectField
          {...form.field('swap_with')}
          label={t('planning.swap_with')}
          choices={[
            blank,
            ...sleepers
              .filter(({ status }) => status === 'confirmed')
              .map(({ _id, name, sex }) => ({
                value: _id,
                label: `${name} · ${t(`events.sex.${sex}`)}`,
              })),
          ]}
        />
      )}
      {sleepers.some(
        ({ _id, sex, booking }) =>
          _id !== values.swap_with && sex !== person.sex && booking._id !== person.booking._id,
      ) && (
        <Notice tone="waiting" icon={TriangleAlert}>
          {t('planning.other_sex_there')}
        </Notice>
      )}
    </FormDialog>
  );
}
