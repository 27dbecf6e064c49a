import * as remittanceCalls from '#common/books/api/remittances.ts';
import * as returnCalls from '#common/books/api/returns.ts';
import type { MonthlyReturn } from '#common/books/api/returns.ts';
import * as ruleCalls from '#common/books/api/share-rules.ts';
import { churchScopeFinder } from '#server/churches/core/church-scope.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onSnapshot } from '#server/platform/db/database.ts';
import { listRoute, route, type Route, type RouteRequest } from '#server/platform/http/route.ts';
import { singlePage } from '#server/platform/lists/listing.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { listAssemblyReturns } from './assembly-months.ts';
import { assemblyInMonth, assemblyOf, type Assembly } from './assembly.ts';
import { consolidate } from './consolidate.ts';
import { remittanceListing } from './list-remittances.ts';
import { enterWeek, reverseWeek } from './paper-weeks.ts';
import { printReturn } from './print-return.ts';
import { exportBalances, readShareBalances } from './read-balances.ts';
import { readOverview } from './read-overview.ts';
import { readReturn } from './read-return.ts';
import { queueReturnReminders } from './reminders.ts';
import { decideRemittance, remit } from './remit.ts';
import { setOpeningArrears } from './share-accounts.ts';
import { readRuleBook, removeRule, saveRule } from './share-rules.ts';
import { sendReturnBack, signOffReturn } from './sign-return.ts';

const VIEW = 'Return:CanView';
const UPDATE = 'Return:CanUpdate';

export function returnRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const viewed = churchScopeFinder(db, VIEW);
  const managed = churchScopeFinder(db, UPDATE);
  const managedAssembly = ({ principal }: SignedInCaller, churchId?: string): Promise<Assembly> =>
    assemblyOf(db, principal, UPDATE, churchId);
  const readSnapshot = <Result>(
    read: (snapshot: LocalContext) => Promise<Result>,
  ): Promise<Result> => onSnapshot(db, (snapshot) => read({ ...ctx, db: snapshot }));

  async function oneReturn({
    params: { month },
    query,
    caller,
  }: RouteRequest<typeof returnCalls.getReturn>): Promise<[Church, MonthlyReturn]> {
    const assembly = await assemblyInMonth(db, caller.principal, VIEW, query.church_id, month);
    const language = query.language ?? caller.language;
    return [
      assembly.church,
      await readSnapshot((snapshot) =>
        readReturn(snapshot, assembly, month, caller.principal, language),
      ),
    ];
  }

  return [
    route(ruleCalls.listShareRules, async ({ query, caller }) =>
      readRuleBook(db, await viewed(caller, query.church_id), caller.principal),
    ),
    route(ruleCalls.saveShareRule, async ({ params, body, caller }) =>
      saveRule(ctx, await managed(caller, body.church_id), params.id, body, caller),
    ),
    route(ruleCalls.removeShareRule, async ({ params, query, caller }) =>
      removeRule(ctx, await managed(caller, query.church_id), params.id, caller),
    ),

    route(returnCalls.listReturns, async ({ query, caller }) => {
      const assembly = await assemblyOf(db, caller.principal, VIEW, query.church_id);
      return singlePage(
        await readSnapshot((snapshot) => listAssemblyReturns(snapshot, assembly, caller.principal)),
      );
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
      signOffReturn(
        ctx,
        await managedAssembly(caller, body.church_id),
        params.month,
        body.version,
        caller,
        body.doubled_reason,
      ),
    ),
    route(returnCalls.sendReturnBack, async ({ params: { month }, body, caller }) =>
      sendReturnBack(
        ctx,
        await assemblyInMonth(db, caller.principal, UPDATE, body.church_id, month),
        month,
        body.reason,
        caller,
      ),
    ),
    route(returnCalls.getReturnsOverview, async ({ query, caller }) => {
      const churchScope = await viewed(caller, query.church_id);
      return readSnapshot((snapshot) =>
        readOverview(snapshot, churchScope, query.month, query.language ?? caller.language),
      );
    }),
    route(returnCalls.exportConsolidatedReturn, async ({ query, caller }) =>
      consolidate(ctx, await viewed(caller, query.church_id), query, caller),
    ),
    route(returnCalls.remindOfReturns, async ({ params, body, caller }) =>
      queueReturnReminders(ctx, await managed(caller, body.church_id), params.month, caller),
    ),
    route(returnCalls.enterPaperWeek, async ({ body, caller }) => {
      await enterWeek(ctx, await managedAssembly(caller, body.church_id), body, caller);
      return { _id: body.week_id };
    }),
    route(returnCalls.reversePaperWeek, ({ params, body, caller }) =>
      reverseWeek(ctx, params.id, body.reason, caller),
    ),

    route(remittanceCalls.getShareBalances, async ({ query, caller }) =>
      readShareBalances(db, await viewed(caller, query.church_id), query.owed_to, caller.principal),
    ),
    route(remittanceCalls.exportShareBalances, async ({ query, caller }) =>
      exportBalances(ctx, await viewed(caller, query.church_id), query, caller),
    ),
    route(remittanceCalls.setArrears, async ({ body, caller }) =>
      setOpeningArrears(ctx, await managedAssembly(caller, body.church_id), body, caller),
    ),
    listRoute(db, remittanceCalls.listRemittances, async ({ query, caller }) =>
      remittanceListing(db, await viewed(caller, query.church_id), query, caller.principal),
    ),
    route(remittanceCalls.recordRemittance, async ({ body, caller }) => {
      await remit(ctx, await managedAssembly(caller, body.church_id), body, caller);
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
