import { listBanks } from '#common/api/banks.ts';
import { resolveBankAccount } from '#common/api/onboarding.ts';
import { ApiError } from '../../api-error.ts';
import type { Context } from '../../context.ts';
import { pageOfList } from '../../http/paging.ts';
import { route, type Route } from '../../http/route.ts';
import { findBanks } from './find-banks.ts';
import { resolveAccount } from './resolve-account.ts';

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
