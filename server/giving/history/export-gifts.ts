import { exportOwnTransactions } from '#common/giving/api/member.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { translatorFor, type WordingKey } from '#server/platform/i18n/translate.ts';
import { column, exportList, type ExportColumn } from '#server/platform/lists/export-list.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { giftMethodLabel, giftStatusLabel, offeringTypesLabel } from '../core/gift-labels.ts';
import type { Seen } from '../core/gift-views.ts';
import { givenMinorOf } from '../core/load-gifts.ts';
import { ownGifts, showOwnGift } from './own-gifts.ts';

export async function exportOwnGifts(
  ctx: LocalContext,
  { language: asked, format, ...filters }: ParsedInput<typeof exportOwnTransactions>['query'],
  { principal, address, language: usual }: SignedInCaller,
): Promise<Download> {
  const { personId, user } = principal;
  const language = asked ?? usual;
  const t = translatorFor(language);
  const amount = (title: WordingKey, minorOf: (row: Seen) => number): ExportColumn<Seen> =>
    column(t(title), 14, (row) => ({ minor: minorOf(row), currency: row.gift.currency }));
  const columns: ExportColumn<Seen>[] = [
    column(t('messages.date'), 12, ({ gift }) => ({ day: gift.giftDay })),
    column(t('messages.reference'), 26, ({ gift }) => gift.reference),
    column(t('documents.church'), 26, ({ church }) => church.name),
    column(t('documents.offering_type'), 30, (row) => offeringTypesLabel(row, language)),
    column(t('documents.status'), 14, (row) => giftStatusLabel(t, showOwnGift(row))),
    column(t('documents.currency'), 10, ({ gift }) => gift.currency),
    amount('documents.amount', ({ gift }) => gift.givingMinor),
    amount('messages.covered_fee', ({ gift }) => gift.coveredFeeMinor),
    amount('messages.total', (row) => row.totalMinor),
    amount('documents.refunded_or_reversed', (row) => row.refundedMinor),
    amount('documents.given', givenMinorOf),
    column(t('documents.method'), 28, (row) => giftMethodLabel(t, row)),
    column(t('documents.note'), 36, ({ gift }) => gift.note),
  ];
  const listing = ownGifts(ctx.db, principal, filters);
  const after = { format, from: filters.from, to: filters.to };
  await recordAudit(ctx, {
    action: 'account.gifts_exported',
    subjectId: user._id,
    personId,
    address,
    after,
  });
  return exportList(ctx.db, listing, { name: t('documents.file_gifts'), format, columns });
}
