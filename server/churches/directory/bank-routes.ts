import { listBanks } from '#common/churches/api/banks.ts';
import { resolveBankAccount } from '#common/churches/api/onboarding.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Context } from '#server/platform/context.ts';
import { pageOfList } from '#server/platform/http/paging.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { findBanks } from '../core/find-banks.ts';
import { resolveAccount } from '../core/resolve-account.ts';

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
