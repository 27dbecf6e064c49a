import type { TFunction } from 'i18next';
import { BedDouble, Hotel, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  listBlocks,
  listRooms,
  removeBlock,
  removeRoom,
  type Block,
  type Center,
  type Room,
} from '#common/events/api/event-centers.ts';
import { BLOCK_SEXES } from '#common/events/kinds.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { Button } from '#src/components/button.tsx';
import { formatPrice } from '#src/features/events/event-labels.ts';
import { choicesOf, namedChoices } from '#src/staff/choices.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import type { Filter } from '#src/staff/filter-bar.tsx';
import { formatCount } from '#src/staff/format.ts';
import { IconButton } from '#src/staff/icon-button.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { BlockDialog, RoomDialog } from './center-dialogs.tsx';
import { RemoveDialog } from './remove-dialog.tsx';

interface RowActionsProps {
  name: string;
  onEdit: () => void;
  onRemove: () => void;
  children?: ReactNode;
}

export function RowActions({ name, onEdit, onRemove, children }: RowActionsProps): ReactElement {
  const { t } = useTranslation();
  return (
    <span className="-my-2 flex shrink-0 items-center justify-end">
      {children}
      <IconButton icon={Pencil} label={`${t('planning.edit')}: ${name}`} onClick={onEdit} />
      <IconButton icon={Trash2} label={`${t('outreach.remove')}: ${name}`} onClick={onRemove} />
    </span>
  );
}

const sexFilter = (t: TFunction): Filter => ({
  name: 'sex',
  label: t('planning.for'),
  choices: choicesOf(BLOCK_SEXES, (value) => t(`events.block_for.${value}`)),
});

export function BlockList({ center }: { center: Center }): ReactElement {
  const { t } = useTranslation();
  const mayChange = useCan()('EventCenter:CanUpdate', center._id);
  const [open, setOpen] = useState<{ to: 'edit' | 'remove' | 'fill'; block?: Block }>();
  const close = (): void => setOpen(undefined);
  return (
    <>
      <ResourceList
        label={t('planning.blocks')}
        call={listBlocks}
        scope={{ center_id: center._id }}
        searchLabel={t('history.search')}
        filters={[sexFilter(t)]}
        defaultSort="name"
        exportable
        actions={
          mayChange && (
            <Button icon={Plus} onClick={() => setOpen({ to: 'edit' })}>
              {t('planning.add_block')}
            </Button>
          )
        }
        empty={{
          icon: Hotel,
          title: t('planning.no_blocks'),
          text: t('planning.no_blocks_text'),
        }}
        columns={[
          {
            title: t('outreach.name'),
            sort: 'name',
            card: 'title',
            cell: ({ _id, name }) => (
              <RowLink to={`/admin/centers/${center._id}/rooms?block_id=${_id}`}>{name}</RowLink>
            ),
          },
          {
            title: t('planning.for'),
            card: 'under',
            cell: (row) => t(`events.block_for.${row.sex}`),
          },
          { title: t('planning.rooms'), count: (row) => row.room_count },
          { title: t('planning.beds'), count: (row) => row.bed_count },
          mayChange && {
            title: t('outreach.actions'),
            figure: true,
            cell: (block) => (
              <RowActions
                name={block.name}
                onEdit={() => setOpen({ to: 'edit', block })}
                onRemove={() => setOpen({ to: 'remove', block })}
              >
                <button
                  type="button"
                  aria-label={t('planning.add_rooms_to', { name: block.name })}
                  className="relative min-h-10 px-2 font-medium text-accent"
                  onClick={() => setOpen({ to: 'fill', block })}
                >
                  {t('planning.add_rooms')}
                </button>
              </RowActions>
            ),
          },
        ]}
      />
      {open?.to === 'edit' && <BlockDialog center={center} block={open.block} onClose={close} />}
      {open?.to === 'fill' && open.block && (
        <RoomDialog currency={center.currency} of={open.block} onClose={close} />
      )}
      {open?.to === 'remove' && open.block && (
        <RemoveDialog
          call={removeBlock}
          thing={open.block}
          text={t('planning.rooms_go_too', { total: formatCount(open.block.room_count) })}
          onClose={close}
        />
      )}
    </>
  );
}

export function RoomList({ center }: { center: Center }): ReactElement {
  const { t } = useTranslation();
  const mayChange = useCan()('EventCenter:CanUpdate', center._id);
  const [open, setOpen] = useState<{ to: 'edit' | 'remove'; room: Room }>();
  const close = (): void => setOpen(undefined);
  const blocks =
    useStaffQuery({ call: listBlocks, query: { center_id: center._id, limit: MAX_PAGE_SIZE } }).data
      ?.data ?? [];
  return (
    <>
      <ResourceList
        label={t('planning.rooms')}
        call={listRooms}
        scope={{ center_id: center._id }}
        searchLabel={t('history.search')}
        defaultSort="name"
        exportable
        filters={[
          {
            name: 'block_id',
            label: t('events.block'),
            choices: namedChoices(blocks),
          },
          sexFilter(t),
        ]}
        empty={{
          icon: BedDouble,
          title: t('planning.no_rooms'),
          text: t('planning.no_rooms_text'),
        }}
        columns={[
          { title: t('events.room'), sort: 'name', card: 'title', cell: (row) => row.name },
          { title: t('events.block'), card: 'under', cell: (row) => row.block.name },
          { title: t('planning.type'), card: 'under', cell: (row) => row.type },
          { title: t('planning.beds'), sort: 'beds', count: (row) => row.beds },
          {
            title: t('planning.bed_price'),
            sort: 'price',
            amount: (row) => formatPrice(t, row.price_minor, row.currency),
          },
          mayChange && {
            title: t('outreach.actions'),
            figure: true,
            cell: (room) => (
              <RowActions
                name={room.name}
                onEdit={() => setOpen({ to: 'edit', room })}
                onRemove={() => setOpen({ to: 'remove', room })}
              />
            ),
          },
        ]}
      />
      {open?.to === 'edit' && (
        <RoomDialog currency={center.currency} of={open.room} onClose={close} />
      )}
      {open?.to === 'remove' && (
        <RemoveDialog
          call={removeRoom}
          thing={open.room}
          text={t('planning.no_undo')}
          onClose={close}
        />
      )}
    </>
  );
}
