import * as book from '#common/books/api/cash-book.ts';
import { unlockCountReceipt } from '#common/books/api/count-receipts.ts';
import * as calls from '#common/books/api/counts.ts';
import { churchScopeFinder, requireChurchScope } from '#server/churches/core/church-scope.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { recordCashEntry, undoCashEntry } from './cash-entries.ts';
import { addSecondSignature } from './confirm-count.ts';
import { readCountKit } from './count-kit.ts';
import {
  CASH_BOOK_GRANT,
  COUNT_GRANT,
  getAuthorizedCount,
  getOwnChurch,
  hasDirectRole,
} from './count-store.ts';
import { describeCount } from './describe-count.ts';
import { countListing, exportCountList } from './list-counts.ts';
import { openCountReceipt } from './open-receipt.ts';
import { choosePin } from './pins.ts';
import { printCountPdf } from './print-count.ts';
import { describeCashInHand, exportCashRows, readCashBook } from './read-cash-book.ts';
import { chooseReceiptsBySms } from './receipt-settings.ts';
import { storeCount } from './save-count.ts';
import { discardCount, reversePostedCount } from './undo-count.ts';

export function countRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const churchScope = churchScopeFinder(db, COUNT_GRANT);
  return [
    route(unlockCountReceipt, ({ params, body }) => openCountReceipt(ctx, params.token, body.fact)),
    listRoute(db, calls.listCounts, async ({ query, caller }) =>
      countListing(db, caller.principal, await churchScope(caller, query.church_id), query),
    ),
    route(calls.exportCounts, async ({ query, caller }) =>
      exportCountList(ctx, await churchScope(caller, query.church_id), query, caller),
    ),
    route(calls.getCountKit, async ({ query, caller }) =>
      readCountKit(
        ctx,
        await getOwnChurch(db, caller.principal, COUNT_GRANT, query.church_id),
        caller.language,
      ),
    ),
    route(calls.setCountSettings, async ({ body, caller }) => {
      const church = await getOwnChurch(db, caller.principal, CASH_BOOK_GRANT, body.church_id);
      return chooseReceiptsBySms(ctx, church, body.receipts_by_sms, caller);
    }),
    route(calls.setCountPin, ({ body, caller }) => choosePin(ctx, body, caller)),
    route(calls.getCount, async ({ params, caller: { principal } }) =>
      describeCount(db, await getAuthorizedCount(db, principal, COUNT_GRANT, params.id), principal),
    ),
    route(calls.saveCount, async ({ params, body, caller }) =>
      describeCount(db, await storeCount(ctx, params.id, body, caller), caller.principal),
    ),
    route(calls.confirmCount, async ({ params, body, caller }) =>
      describeCount(db, await addSecondSignature(ctx, params.id, body, caller), caller.principal),
    ),
    route(calls.withdrawCount, ({ params, caller }) => discardCount(ctx, params.id, caller)),
    route(calls.reverseCount, async ({ params, body, caller }) =>
      describeCount(
        db,
        await reversePostedCount(ctx, params.id, body.reason, caller),
        caller.principal,
      ),
    ),
    route(calls.printCount, async ({ params, query, caller }) =>
      printCountPdf(
        ctx,
        await getAuthorizedCount(db, caller.principal, COUNT_GRANT, params.id),
        query,
        caller,
      ),
    ),
  ];
}

export function cashRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const own = ({ principal }: SignedInCaller, churchId?: string): Promise<Church> =>
    getOwnChurch(db, principal, 'Cash:CanView', churchId);
  return [
    route(book.getCashBook, async ({ query, caller }) =>
      readCashBook(ctx, await own(caller, query.church_id), query),
    ),
    route(book.exportCashBook, async ({ query, caller }) =>
      exportCashRows(ctx, await own(caller, query.church_id), query, caller),
    ),
    route(book.getCashInHand, async ({ query, caller: { principal } }) => {
      const { church } = await requireChurchScope(db, principal, COUNT_GRANT, query.church_id);
      const held = await describeCashInHand(db, church);
      return hasDirectRole(principal, COUNT_GRANT, church.id) ? held : { ...held, unbanked: [] };
    }),
    route(book.recordDeposit, ({ body: { bank = '', ...rest }, caller }) =>
      recordCashEntry(ctx, { ...rest, kind: 'deposit', detail: bank }, caller),
    ),
    route(book.recordCashPayment, ({ body: { purpose, ...rest }, caller }) =>
      recordCashEntry(ctx, { ...rest, kind: 'payment', detail: purpose }, caller),
    ),
    route(book.recordCashIn, ({ body: { source, ...rest }, caller }) =>
      recordCashEntry(ctx, { ...rest, kind: 'cash_in', detail: source }, caller),
    ),
    route(book.reverseCashEntry, ({ params, body, caller }) =>
      undoCashEntry(ctx, params.id, body.reason, caller),
    ),
  ];
}
