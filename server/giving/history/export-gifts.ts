import { exportOwnTransactions } from '#common/giving/api/member.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import { translatorFor, type WordingKey } from '#server/platform/i18n/translate.ts';
import { exportList, type ExportColumn } from '#server/platform/lists/export-list.ts';
import { giftMethodLabel, giftStatusLabel, offeringTypesLabel } from '../core/gift-labels.ts';
import { givenMinorOf, type LoadedGift } from '../core/load-gifts.ts';
import { ownGifts, showOwnGift } from './own-gifts.ts';

export async function exportOwnGifts(
  ctx: LocalContext,
  { language: asked, format, ...filters }: ParsedInput<typeof exportOwnTransactions>['query'],
  { principal, address, language: usual }: SignedInCaller,
): Promise<Download> {
  const { personId, user } = principal;
  const language = asked ?? usual;
  const t = translatorFor(language);
  const amount = (
    title: WordingKey,
    minorOf: (row: LoadedGift) => number,
  ): ExportColumn<LoadedGift> => ({
    title: t(title),
    width: 14,
    cell: (row) => ({ minor: minorOf(row), currency: row.gift.currency }),
  });
  const columns: ExportColumn<LoadedGift>[] = [
    { title: t('messages.date'), width: 12, cell: ({ gift }) => ({ day: gift.giftDay }) },
    { title: t('messages.reference'), width: 26, cell: ({ gift }) => gift.reference },
    { title: t('documents.church'), width: 26, cell: ({ church }) => church.name },
    {
      title: t('documents.offering_type'),
      width: 30,
      cell: (row) => offeringTypesLabel(row, language),
    },
    {
      title: t('documents.status'),
      width: 14,
      cell: (row) => giftStatusLabel(t, showOwnGift(row)),
    },
    { title: t('documents.currency'), width: 10, cell: ({ gift }) => gift.currency },
    amount('documents.amount', ({ gift }) => gift.givingMinor),
    amount('messages.covered_fee', ({ gift }) => gift.coveredFeeMinor),
    amount('messages.total', (row) => row.totalMinor),
    amount('documents.refunded_or_reversed', (row) => row.refundedMinor),
    amount('documents.given', givenMinorOf),
    { title: t('documents.method'), width: 28, cell: (row) => giftMethodLabel(t, row) },
    { title: t('documents.note'), width: 36, cell: ({ gift }) => gift.note },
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
