import * as calls from '#common/events/api/event-centers.ts';
import type { Download } from '#common/platform/api/fields.ts';
import type { Language } from '#common/platform/languages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { aliasRoute, listRoute, route, type Route } from '#server/platform/http/route.ts';
import { translatorFor, type Translate, type WordingKey } from '#server/platform/i18n/translate.ts';
import type { Cell } from '#server/platform/lists/cells.ts';
import { column, exportList } from '#server/platform/lists/export-list.ts';
import { readOne, type Listing } from '#server/platform/lists/listing.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { addBlock, addCenter, editBlock, editCenter, removeUnused } from './change-centers.ts';
import { addRooms, editRoom } from './change-rooms.ts';
import { blockListing, centerListing, roomListing } from './list-centers.ts';

type Column<Row> = [title: WordingKey, cell: (row: Row, t: Translate) => Cell];

const NAME: Column<{ name: string }> = ['documents.name', (row) => row.name];
const CENTER: Column<calls.Block | calls.Room> = ['planning.center', (row) => row.center.name];
const SIZE: Column<calls.Center | calls.Block>[] = [
  ['planning.rooms', (row) => row.room_count],
  ['planning.beds', (row) => row.bed_count],
];

const CENTERS: Column<calls.Center>[] = [
  NAME,
  ['planning.address', (row) => row.address],
  ['documents.phone', (row) => row.phone],
  ['documents.currency', (row) => row.currency],
  ['planning.blocks', (row) => row.block_count],
  ...SIZE,
];
const BLOCKS: Column<calls.Block>[] = [
  CENTER,
  NAME,
  ['planning.for', (row, t) => t(`events.block_for.${row.sex}`)],
  ...SIZE,
];
const ROOMS: Column<calls.Room>[] = [
  CENTER,
  ['events.block', (row) => row.block.name],
  ['planning.for', (row, t) => t(`events.block_for.${row.block.sex}`)],
  NAME,
  ['planning.type', (row) => row.type],
  ['planning.beds', (row) => row.beds],
  ['documents.currency', (row) => row.currency],
  ['planning.bed_price', ({ price_minor: minor, currency }) => ({ minor, currency })],
];

/** The specification has each list at `query`, and its export under that. */
function andAtQuery(list: Route, exported: Route): Route[] {
  const query = `${list.call.path}/query`;
  return [list, exported, aliasRoute(list, query), aliasRoute(exported, `${query}/export`)];
}

export function centerRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  async function download<Row extends { _id: string }>(
    what: 'centers' | 'blocks' | 'rooms',
    listing: Listing<Row>,
    columns: Column<Row>[],
    { format, language }: { format: 'csv' | 'xlsx'; language?: Language },
    caller: SignedInCaller,
  ): Promise<Download> {
    const t = translatorFor(language ?? caller.language);
    await auditExport(ctx, caller, `event_${what}`, undefined, { format });
    return exportList(db, listing, {
      name: t(`planning.${what}`).toLowerCase(),
      format,
      columns: columns.map(([title, cell]) => column(t(title), 20, (row) => cell(row, t))),
    });
  }
  return [
    ...andAtQuery(
      listRoute(db, calls.listCenters, ({ query, caller }) =>
        centerListing(db, caller.principal, query),
      ),
      route(calls.exportCenters, ({ query, caller }) =>
        download('centers', centerListing(db, caller.principal, query), CENTERS, query, caller),
      ),
    ),
    route(calls.getCenter, async ({ params, caller }) => {
      const center = await readOne(db, centerListing(db, caller.principal), params.id);
      if (!center) throw new ApiError('not_found', { field: 'id' });
      return center;
    }),
    route(calls.addCenter, ({ body, caller }) => addCenter(ctx, body, caller)),
    route(calls.editCenter, ({ params, body, caller }) => editCenter(ctx, params.id, body, caller)),
    route(calls.removeCenter, ({ params, caller }) =>
      removeUnused(ctx, 'event_center', params.id, caller),
    ),

    ...andAtQuery(
      listRoute(db, calls.listBlocks, ({ query, caller }) =>
        blockListing(db, caller.principal, query),
      ),
      route(calls.exportBlocks, ({ query, caller }) =>
        download('blocks', blockListing(db, caller.principal, query), BLOCKS, query, caller),
      ),
    ),
    route(calls.addBlock, ({ body, caller }) => addBlock(ctx, body, caller)),
    route(calls.editBlock, ({ params, body, caller }) => editBlock(ctx, params.id, body, caller)),
    route(calls.removeBlock, ({ params, caller }) =>
      removeUnused(ctx, 'event_block', params.id, caller),
    ),

    ...andAtQuery(
      listRoute(db, calls.listRooms, ({ query, caller }) =>
        roomListing(db, caller.principal, query),
      ),
      route(calls.exportRooms, ({ query, caller }) =>
        download('rooms', roomListing(db, caller.principal, query), ROOMS, query, caller),
      ),
    ),
    route(calls.addRooms, ({ body, caller }) => addRooms(ctx, body, caller)),
    route(calls.editRoom, ({ params, body, caller }) => editRoom(ctx, params.id, body, caller)),
    route(calls.removeRoom, ({ params, caller }) =>
      removeUnused(ctx, 'event_room', params.id, caller),
    ),
  ];
}
