import { and, eq, isNull, or, type SQL } from 'drizzle-orm';
import { listBanks } from '#common/churches/api/banks.ts';
import {
  autocomplete,
  getChurchMapEntry,
  listAreas,
  listAssemblies,
  listChurchMap,
  listDistricts,
} from '#common/churches/api/churches.ts';
import { resolveBankAccount } from '#common/churches/api/onboarding.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Context, LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { pageOfList } from '#server/platform/lists/listing.ts';
import { allRegions } from '#server/platform/places/places.ts';
import { findBanks } from '../core/find-banks.ts';
import { getChurch, ancestryOf } from '../core/find-church.ts';
import { describeChurch, listChurches } from '../core/list-churches.ts';
import { resolveAccount } from '../core/resolve-account.ts';
import { churches } from '../core/tables/churches.ts';

const SEARCH_SCOPES = {
  church: undefined,
  churches: undefined,
  areas: eq(churches.level, 'area'),
  districts: eq(churches.level, 'district'),
  assemblies: eq(churches.level, 'assembly'),
};

interface TreePath {
  region_id: string;
  area_id: string;
  district_id?: string;
}

/** The churches at the end of a path, each step of which must lie under the one before. */
async function under(db: Db, path: TreePath): Promise<SQL> {
  const area = await getChurch(db, path.area_id, 'area_id');
  if (area.regionId !== path.region_id)
    throw new ApiError('church_not_found', { field: 'area_id' });
  if (path.district_id === undefined) return eq(churches.parentId, area.id);

  const district = await getChurch(db, path.district_id, 'district_id');
  if (district.parentId !== area.id) {
    throw new ApiError('church_not_found', { field: 'district_id' });
  }
  return eq(churches.parentId, district.id);
}

export function churchRoutes({ db }: LocalContext): Route[] {
  return [
    route(autocomplete, ({ params, query }) => listChurches(db, SEARCH_SCOPES[params.kind], query)),

    route(listChurchMap, async ({ query }) => {
      const scope = query.parent_id
        ? eq(churches.parentId, (await getChurch(db, query.parent_id, 'parent_id')).id)
        : or(isNull(churches.parentId), SEARCH_SCOPES.areas);
      return listChurches(db, scope, query);
    }),

    route(getChurchMapEntry, async ({ params }) => {
      const { id, currency } = await getChurch(db, params.id, 'id');
      const above = (await ancestryOf(db, id)).slice(0, -1);
      const ancestors = await Promise.all(above.map((church) => describeChurch(db, church.id)));
      return { ...(await describeChurch(db, id)), currency, ancestors };
    }),

    route(listAreas, async ({ params, query }) => {
      const known = (await allRegions(db)).some((region) => region._id === params.region_id);
      if (!known) throw new ApiError('not_found', { field: 'region_id' });
      const scope = and(SEARCH_SCOPES.areas, eq(churches.regionId, params.region_id));
      return listChurches(db, scope, query);
    }),

    route(listDistricts, async ({ params, query }) =>
      listChurches(db, await under(db, params), query),
    ),
    route(listAssemblies, async ({ params, query }) =>
      listChurches(db, await under(db, params), query),
    ),
  ];
}

export function bankRoutes(ctx: Context): Route[] {
  return [
    route(resolveBankAccount, ({ body, caller: { principal } }) => {
      if (principal.user.user_type === 'member') throw new ApiError('forbidden');
      return resolveAccount(ctx, body, body.currency, principal.user._id);
    }),
    route(listBanks, async ({ query }) => {
      const { currency, kind } = query;
      const banks = (await findBanks(ctx, currency))
        .filter((bank) => kind === undefined || bank.kind === kind)
        .map((bank) => ({ ...bank, _id: bank.code, currency }));
      return pageOfList(banks, query);
    }),
  ];
}
