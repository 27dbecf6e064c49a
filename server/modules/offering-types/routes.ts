import { listOfferingTypes } from '#common/api/offering-types.ts';
import type { LocalContext } from '../../context.ts';
import { pageOfList } from '../../http/paging.ts';
import { route, type Route } from '../../http/route.ts';
import { getChurch } from '../churches/find-church.ts';
import { acceptedTypes } from './accepted-types.ts';

export function offeringTypeRoutes({ db }: LocalContext): Route[] {
  return [
    route(listOfferingTypes, async ({ query, caller }) => {
      const church = query.church_id ? await getChurch(db, query.church_id) : undefined;
      return pageOfList(await acceptedTypes(db, church?.id, caller.language), query);
    }),
  ];
}
