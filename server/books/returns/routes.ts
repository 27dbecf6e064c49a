import * as remittanceCalls from '#common/books/api/remittances.ts';
import * as returnCalls from '#common/books/api/returns.ts';
import type { MonthlyReturn } from '#common/books/api/returns.ts';
import * as ruleCalls from '#common/books/api/share-rules.ts';
import { requireChurchScope } from '#server/churches/core/church-scope.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onSnapshot } from '#server/platform/db/database.ts';
import { singlePage } from '#server/platform/http/paging.ts';
import { listRoute, route, type Route, type RouteRequest } from '#server/platform/http/route.ts';
import { listAssemblyReturns } from './assembly-months.ts';
import { assemblyInMonth, assemblyOf } from './assembly.ts';
import { consolidate } from './consolidate.ts';
import { remittanceListing } from './list-remittances.ts';
import { enterWeek, reverseWeek } from './paper-weeks.ts';
import { printReturn } from './print-return.ts';
import { exportBalances, readShareBalances } from './read-balances.ts';
import { readOverview } from './read-overview.ts';
import { readReturn } from './read-return.ts';
import { askForReturns } from './reminders.ts';
import { decideRemittance, remit } from './remit.ts';
import { setOpeningArrears } from './share-accounts.ts';
import { readRuleBook, removeRule, saveRule } from './share-rules.ts';
import { sendBack, signOff } from './sign-return.ts';

const VIEW = 'Return:CanView';
const UPDATE = 'Return:CanUpdate';

export function returnRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const atOnce = <Result>(read: (still: LocalContext) => Promise<Result>): Promise<Result> =>
    onSnapshot(db, (still) => read({ ...ctx, db: still }));

  async function oneReturn({
    params: { month },
    query,
    caller,
  }: RouteRequest<typeof returnCalls.getReturn>): Promise<[Church, MonthlyReturn]> {
    const assembly = await assemblyInMonth(db, caller.principal, VIEW, query.church_id, month);
    const language = query.language ?? caller.language;
    return [
      assembly.church,
      await atOnce((still) => readReturn(still, assembly, month, caller.principal, language)),
    ];
  }

  return [
    route(ruleCalls.listShareRules, async ({ query, caller: { principal } }) =>
      readRuleBook(db, await requireChurchScope(db, principal, VIEW, query.church_id), principal),
    ),
    route(ruleCalls.saveShareRule, async ({ params, body, caller }) =>
      saveRule(
        ctx,
        await requireChurchScope(db, caller.principal, UPDATE, body.church_id),
        params.id,
        body,
        caller,
      ),
    ),
    route(ruleCalls.removeShareRule, async ({ params, query, caller }) =>
      removeRule(
        ctx,
        await requireChurchScope(db, caller.principal, UPDATE, query.church_id),
        params.id,
        caller,
      ),
    ),

    route(returnCalls.listReturns, async ({ query, caller: { principal } }) => {
      const assembly = await assemblyOf(db, principal, VIEW, query.church_id);
      return singlePage(await atOnce((still) => listAssemblyReturns(still, assembly, principal)));
    }),
    route(returnCalls.getReturn, async (request) => (await oneReturn(request))[1]),
    route(returnCalls.downloadReturn, async (request) => {
      const { query, caller } = request;
      return printReturn(
        ctx,
        ...(await oneReturn(request)),
        query.language ?? caller.language,
        caller,
      );
    }),
    route(returnCalls.signReturn, async ({ params, body, caller }) =>
      signOff(
        ctx,
        await assemblyOf(db, caller.principal, UPDATE, body.church_id),
        params.month,
        body.version,
        caller,
        body.doubled_reason,
      ),
    ),
    route(returnCalls.sendReturnBack, async ({ params: { month }, body, caller }) =>
      sendBack(
        ctx,
        await assemblyInMonth(db, caller.principal, UPDATE, body.church_id, month),
        month,
        body.reason,
        caller,
      ),
    ),
    route(returnCalls.getReturnsOverview, async ({ query, caller }) => {
      const churchScope = await requireChurchScope(db, caller.principal, VIEW, query.church_id);
      return atOnce((still) =>
        readOverview(still, churchScope, query.month, query.language ?? caller.language),
      );
    }),
    route(returnCalls.exportConsolidatedReturn, async ({ query, caller }) =>
      consolidate(
        ctx,
        await requireChurchScope(db, caller.principal, VIEW, query.church_id),
        query,
        caller,
      ),
    ),
    route(returnCalls.remindOfReturns, async ({ params, body, caller }) =>
      askForReturns(
        ctx,
        await requireChurchScope(db, caller.principal, UPDATE, body.church_id),
        params.month,
        caller,
      ),
    ),
    route(returnCalls.enterPaperWeek, async ({ body, caller }) => {
      await enterWeek(
        ctx,
        await assemblyOf(db, caller.principal, UPDATE, body.church_id),
        body,
        caller,
      );
      return { _id: body.week_id };
    }),
    route(returnCalls.reversePaperWeek, ({ params, body, caller }) =>
      reverseWeek(ctx, params.id, body.reason, caller),
    ),

    route(remittanceCalls.getShareBalances, async ({ query, caller: { principal } }) =>
      readShareBalances(
        db,
        await requireChurchScope(db, principal, VIEW, query.church_id),
        query.owed_to,
        principal,
      ),
    ),
    route(remittanceCalls.exportShareBalances, async ({ query, caller }) =>
      exportBalances(
        ctx,
        await requireChurchScope(db, caller.principal, VIEW, query.church_id),
        query,
        caller,
      ),
    ),
    route(remittanceCalls.setArrears, async ({ body, caller }) =>
      setOpeningArrears(
        ctx,
        await assemblyOf(db, caller.principal, UPDATE, body.church_id),
        body,
        caller,
      ),
    ),
    listRoute(db, remittanceCalls.listRemittances, async ({ query, caller: { principal } }) =>
      remittanceListing(
        db,
        await requireChurchScope(db, principal, VIEW, query.church_id),
        query,
        principal,
      ),
    ),
    route(remittanceCalls.recordRemittance, async ({ body, caller }) => {
      await remit(
        ctx,
        await assemblyOf(db, caller.principal, UPDATE, body.church_id),
        body,
        caller,
      );
      return { _id: body.remittance_id };
    }),
    route(remittanceCalls.confirmRemittance, ({ params, caller }) =>
      decideRemittance(ctx, params.id, 'confirmed', null, caller),
    ),
    route(remittanceCalls.declineRemittance, ({ params, body, caller }) =>
      decideRemittance(ctx, params.id, 'declined', body.reason, caller),
    ),
    route(remittanceCalls.withdrawRemittance, ({ params, body, caller }) =>
      decideRemittance(ctx, params.id, 'withdrawn', body.reason, caller),
    ),
  ];
}
