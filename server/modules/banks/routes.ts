import { listBanks } from '#common/api/banks.ts';
import type { Context } from '../../context.ts';
import { pageOfList } from '../../http/paging.ts';
import { route, type Route } from '../../http/route.ts';
import { findBanks } from './find-banks.ts';

export function bankRoutes(ctx: Context): Route[] {
  return [
    route(listBanks, async ({ query }) => {
      const { currency, kind } = query;
      const banks = (await findBanks(ctx, currency))
        .filter((bank) => kind === undefined || bank.kind === kind)
        .map((bank) => ({ ...bank, _id: bank.code, currency }));
      return pageOfList(banks, query);
    }),
  ];
}
