import * as calls from '#common/events/api/admin-events.ts';
import * as parts from '#common/events/api/event-parts.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { readEvent } from '../core/event-store.ts';
import { addActivity, editActivity, removeActivity, setActivities } from './change-activities.ts';
import {
  addEvent,
  cancelEvent,
  editEvent,
  removeEvent,
  setEventPublished,
} from './change-events.ts';
import { addField, editField, orderFields, removeField } from './change-fields.ts';
import type { Planner } from './change-parts.ts';
import { eventListing, showPlanned } from './list-events.ts';
import { reserveRooms, showRoomOffer } from './reserve-rooms.ts';

export function planningRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const by = ({ params, caller }: { params: { id: string }; caller: SignedInCaller }): Planner => ({
    eventId: params.id,
    caller,
  });
  return [
    listRoute(db, calls.listAllEvents, ({ query, caller }) =>
      eventListing(db, caller.principal, query),
    ),
    route(calls.getPlannedEvent, ({ params }) => showPlanned(db, params.id)),
    route(calls.addEvent, ({ body, files, caller }) => addEvent(ctx, body, files[0], caller)),
    route(calls.editEvent, ({ params, body, files, caller }) =>
      editEvent(ctx, params.id, body, files[0], caller),
    ),
    route(calls.removeEvent, ({ params, caller }) => removeEvent(ctx, params.id, caller)),
    route(calls.publishEvent, ({ params, caller }) =>
      setEventPublished(ctx, params.id, true, caller),
    ),
    route(calls.unpublishEvent, ({ params, caller }) =>
      setEventPublished(ctx, params.id, false, caller),
    ),
    route(calls.cancelEvent, ({ params, body, caller }) =>
      cancelEvent(ctx, params.id, body.reason, caller),
    ),

    route(parts.addField, (request) => addField(ctx, by(request), request.body)),
    route(parts.orderFields, (request) => orderFields(ctx, by(request), request.body.field_ids)),
    route(parts.editField, (request) =>
      editField(ctx, by(request), request.params.field_id, request.body),
    ),
    route(parts.removeField, (request) => removeField(ctx, by(request), request.params.field_id)),

    route(parts.addActivity, (request) => addActivity(ctx, by(request), request.body)),
    route(parts.setActivities, (request) =>
      setActivities(ctx, by(request), request.body.activities),
    ),
    route(parts.editActivity, (request) =>
      editActivity(ctx, by(request), request.params.activity_id, request.body),
    ),
    route(parts.removeActivity, (request) =>
      removeActivity(ctx, by(request), request.params.activity_id),
    ),

    route(calls.getRoomOffer, async ({ params }) =>
      showRoomOffer(db, await readEvent(db, params.id)),
    ),
    route(calls.promiseRooms, (request) =>
      reserveRooms(ctx, by(request), request.body.accommodation_ids, request.body.version),
    ),
  ];
}
