import { BedDouble } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { promiseRooms, type RoomOffer } from '#common/events/api/admin-events.ts';
import { sum } from '#common/platform/money/split.ts';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { toggled } from '#src/components/check-list.tsx';
import { Form } from '#src/components/form.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { formatPrice } from '#src/features/events/event-labels.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { formatCount, formatShare } from '#src/staff/format.ts';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { Panel } from '#src/staff/panel.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { useMayPlan, type OfEvent } from './event-frame.tsx';
import { blocksWithOccupancy, useRoomOffer, type OfferedRoom } from './room-offer.ts';

const TILES = 'grid grid-cols-[repeat(auto-fill,minmax(9.25rem,1fr))] gap-2 text-sm tabular-nums';

function RoomChooser({
  event,
  offer,
  onClose,
}: OfEvent & { offer: RoomOffer; onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const [version] = useState(offer.version);
  const all = offer.blocks.flatMap(({ rooms }) => rooms);
  const form = useForm(
    { ids: all.filter(({ promised }) => promised).map(({ _id }) => _id) },
    {
      send: ({ ids }) =>
        runMutation(
          {
            call: promiseRooms,
            params: { id: event._id },
            body: { accommodation_ids: ids, version },
          },
          saved,
        ),
    },
  );
  const { value: ids, onChange } = form.field('ids');
  const chosen = new Set(ids);
  const isFixed = (room: OfferedRoom): boolean =>
    room.taken > 0 || (room.other_event !== null && !room.promised);
  const total = sum(all.map((room) => (chosen.has(room._id) ? room.beds : 0)));
  return (
    <div className="flex flex-col gap-2 [&>button]:max-w-sm [&>form>button]:max-w-sm">
      <Form {...form.frame} action={t('planning.save_beds', { total: formatCount(total) })}>
        {offer.blocks.map(({ _id, name, sex, rooms }) => {
          const open = rooms.filter((room) => !isFixed(room)).map((room) => room._id);
          const others = ids.filter((id) => !open.includes(id));
          return (
            <Panel key={_id} title={`${name} · ${t(`events.block_for.${sex}`)}`}>
              {open.length > 0 && (
                <div className="-my-3">
                  <CheckField
                    label={t('planning.all_rooms_of', { name })}
                    value={open.every((id) => chosen.has(id))}
                    onChange={(on) => onChange(on ? [...others, ...open] : others)}
                  />
                </div>
              )}
              <div className={TILES}>
                {rooms.map((room) => (
                  <label
                    key={room._id}
                    className="flex items-center gap-2 rounded-xl border border-line p-2 font-medium has-checked:border-accent has-enabled:cursor-pointer"
                  >
                    <input
                      type="checkbox"
                      className="size-5 shrink-0 accent-accent"
                      checked={chosen.has(room._id)}
                      disabled={isFixed(room)}
                      onChange={() => onChange(toggled(ids, room._id))}
                    />
                    <span className="min-w-0">
                      {room.name}{' '}
                      <span className="block font-normal text-soft">
                        {room.other_event && !room.promised
                          ? t('planning.promised_to', { name: room.other_event })
                          : formatShare(room.taken, room.beds)}
                      </span>
                    </span>
                  </label>
                ))}
              </div>
            </Panel>
          );
        })}
      </Form>
      <Button look="quiet" onClick={onClose}>
        {t('shell.back')}
      </Button>
    </div>
  );
}

function RoomPlan({ event, offer }: OfEvent & { offer: RoomOffer }): ReactElement {
  const { t } = useTranslation();
  const organises = useCan()('Event:CanOrganise', event._id);
  const blocks = blocksWithOccupancy(offer.blocks);
  if (blocks.length === 0)
    return (
      <Hero
        icon={BedDouble}
        title={t('planning.no_beds_yet')}
        text={t(offer.blocks.length > 0 ? 'planning.choose_rooms_text' : 'planning.needs_center')}
      />
    );
  return (
    <>
      {blocks.map(({ _id, name, sex, rooms, taken, beds }) => (
        <Panel
          key={_id}
          title={`${name} · ${t(`events.block_for.${sex}`)} · ${formatShare(taken, beds)}`}
        >
          <ul className={TILES}>
            {rooms
              .filter(({ promised }) => promised)
              .map((room) => (
                <li
                  key={room._id}
                  className={`relative rounded-xl border border-line p-2 has-[a:hover]:border-edge ${room.taken === room.beds ? 'bg-well' : ''}`}
                >
                  <span className="flex justify-between gap-2 font-medium">
                    {organises ? (
                      <RowLink
                        to={`/admin/events/${event._id}/attendees?accommodation_id=${room._id}`}
                      >
                        {room.name}
                      </RowLink>
                    ) : (
                      room.name
                    )}{' '}
                    <span className="shrink-0">{formatShare(room.taken, room.beds)}</span>
                  </span>
                  <span className="block text-xs text-soft">
                    {room.type} · {formatPrice(t, room.price_minor, event.currency)}
                  </span>
                </li>
              ))}
          </ul>
        </Panel>
      ))}
    </>
  );
}

export function RoomsTab({ event }: OfEvent): ReactElement {
  const { t } = useTranslation();
  const mayPlan = useMayPlan(event);
  const [choosing, setChoosing] = useState(false);
  return (
    <Loaded query={useRoomOffer(event._id)}>
      {(offer) =>
        choosing ? (
          <RoomChooser event={event} offer={offer} onClose={() => setChoosing(false)} />
        ) : (
          <>
            {mayPlan && offer.blocks.length > 0 && (
              <Button
                icon={BedDouble}
                className="self-start text-sm"
                onClick={() => setChoosing(true)}
              >
                {t('planning.choose_rooms')}
              </Button>
            )}
            <RoomPlan event={event} offer={offer} />
          </>
        )
      }
    </Loaded>
  );
}
