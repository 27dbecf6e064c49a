import * as calls from '#common/members/api/wallets.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { answerListing, answerQuestions, undoAnswer, withdrawAnswer } from './answer-wallets.ts';
import { requireAllGrants } from './entry-access.ts';
import { readWalletQuestions } from './wallet-questions.ts';

export function walletRoutes(ctx: LocalContext): Route[] {
  const churchScope = ({ principal }: SignedInCaller, churchId?: string): Promise<ChurchScope> =>
    requireAllGrants(ctx.db, principal, ['Roll:CanView', 'Giver:CanView'], churchId);
  return [
    route(calls.listWalletQuestions, async ({ query, caller }) =>
      readWalletQuestions(ctx, caller.principal, await churchScope(caller, query.church_id), query),
    ),
    route(calls.answerWallets, ({ body, caller }) => answerQuestions(ctx, body, caller)),
    route(calls.undoWalletAnswer, ({ body, caller }) => undoAnswer(ctx, body, caller)),
    listRoute(ctx.db, calls.listWalletAnswers, async ({ query, caller }) => {
      const { church } = await churchScope(caller, query.church_id);
      return answerListing(ctx, church.id, query);
    }),
    route(calls.withdrawWalletAnswer, ({ params, query, caller }) =>
      withdrawAnswer(ctx, params.id, query, caller),
    ),
  ];
}
