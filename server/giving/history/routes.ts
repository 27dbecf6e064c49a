import { downloadGiversReceipt, type GiverProof } from '#common/giving/api/gift-access.ts';
import { downloadLinkedReceipt } from '#common/giving/api/giving.ts';
import * as calls from '#common/giving/api/member.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { HOUR_MS } from '#common/platform/durations.ts';
import type { Language } from '#common/platform/languages.ts';
import { describeMethods } from '#server/payments/core/saved-methods.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import { slicePage } from '#server/platform/lists/listing.ts';
import type { Caller } from '#server/platform/principal.ts';
import { getGiftPayment } from '../core/gift-store.ts';
import { asOnePart, asPayerSees } from '../core/gift-views.ts';
import { loadGifts } from '../core/load-gifts.ts';
import { isGiver } from '../give/gift-access.ts';
import { removeOwnMethod } from '../recurring/remove-methods.ts';
import { exportOwnGifts } from './export-gifts.ts';
import { getOwnGift, listOwnGifts, showOwnGift } from './own-gifts.ts';
import { printReceipt } from './print-receipt.ts';
import { printStatement, readerOf } from './print-statement.ts';
import { textOwnStatement } from './statement-links.ts';

const RECEIPTS_PER_HOUR = 30;

export function memberRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  async function printByReference(
    reference: string,
    proof: GiverProof,
    language: Language,
    caller: Caller,
  ): Promise<Download> {
    const { id } = await getGiftPayment(db, reference);
    // Anyone can ask, and drawing one is real work.
    await throttle(ctx, { key: `receipts:${id}`, cap: RECEIPTS_PER_HOUR, windowMs: HOUR_MS });
    const loaded = onlyRow(await loadGifts(db, [id]));
    const seen = (await isGiver(ctx, reference, proof, caller))
      ? asPayerSees(loaded)
      : asOnePart(loaded);
    return printReceipt(ctx, seen, language);
  }

  return [
    route(calls.listOwnTransactions, ({ query, caller }) =>
      listOwnGifts(ctx, caller.principal, query),
    ),
    route(calls.exportOwnTransactions, ({ query, caller }) => exportOwnGifts(ctx, query, caller)),
    route(calls.getOwnTransaction, ({ params, caller }) =>
      getOwnGift(db, caller.principal, params.id).then(showOwnGift),
    ),
    route(calls.downloadOwnReceipt, async ({ params, query, caller: { principal, language } }) =>
      printReceipt(
        ctx,
        await getOwnGift(db, principal, params.id),
        query.language ?? language,
        principal.user.name,
      ),
    ),
    route(downloadLinkedReceipt, ({ params, query, caller }) =>
      printByReference(params.reference, {}, query.language ?? caller.language, caller),
    ),
    route(downloadGiversReceipt, ({ params, query, body, caller }) =>
      printByReference(params.reference, body ?? {}, query.language ?? caller.language, caller),
    ),
    route(calls.downloadStatement, ({ query, caller }) =>
      printStatement(ctx, query, readerOf(caller)),
    ),
    route(calls.textOwnStatement, ({ body, caller }) => textOwnStatement(ctx, body, caller)),
    route(calls.listSavedMethods, async ({ query, caller }) =>
      slicePage(await describeMethods(ctx, caller.principal.user._id), query),
    ),
    route(calls.removeSavedMethod, ({ params, caller }) => removeOwnMethod(ctx, params.id, caller)),
  ];
}
