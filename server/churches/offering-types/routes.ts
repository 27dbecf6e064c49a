import { listOfferingTypes } from '#common/churches/api/offering-types.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { pageOfList } from '#server/platform/http/paging.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { acceptedTypes } from '../core/accepted-types.ts';
import { getChurch } from '../core/find-church.ts';

export function offeringTypeRoutes({ db }: LocalContext): Route[] {
  return [
    route(listOfferingTypes, async ({ query, caller }) => {
      const church = query.church_id ? await getChurch(db, query.church_id) : undefined;
      return pageOfList(await acceptedTypes(db, church?.id, caller.language), query);
    }),
  ];
}
