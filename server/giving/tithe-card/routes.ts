import { eq } from 'drizzle-orm';
import * as calls from '#common/giving/api/tithe-card.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { gifts } from '../core/tables/gifts.ts';
import { changeTitheMonths } from './change-months.ts';
import { changeMemberMonths, memberCardFile, readMemberCards } from './member-cards.ts';
import { ownCardFile, readOwnCards } from './own-cards.ts';

function asList(data: calls.TitheCard[]): { data: calls.TitheCard[]; total: number } {
  return { data, total: data.length };
}

export function titheCardRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  return [
    route(calls.listOwnTitheCards, ({ caller }) => readOwnCards(db, caller.principal).then(asList)),
    route(calls.downloadOwnTitheCard, ({ query, caller }) => ownCardFile(ctx, query, caller)),
    route(calls.setOwnTitheMonths, ({ params, body, caller }) =>
      changeTitheMonths(
        ctx,
        {
          giftId: params.id,
          months: body.tithe_months,
          allowed: eq(gifts.ownerId, caller.principal.user._id),
        },
        caller,
      ),
    ),
    route(calls.listMemberTitheCards, ({ params, caller }) =>
      readMemberCards(db, params.id, caller).then(asList),
    ),
    route(calls.downloadMemberTitheCard, ({ params, query, caller }) =>
      memberCardFile(ctx, params.id, query, caller),
    ),
    route(calls.setMemberTitheMonths, ({ params, body, caller }) =>
      changeMemberMonths(ctx, params, body.tithe_months, caller),
    ),
  ];
}
