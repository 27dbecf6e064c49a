import type { ParsedInput } from '#common/api/call.ts';
import type { Download } from '#common/api/fields.ts';
import { exportOwnTransactions } from '#common/api/member.ts';
import type { LocalContext } from '../../context.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { exportList, type ExportColumn } from '../../lists/export-list.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { methodInWords, statusInWords, typesInWords } from '../giving/gift-words.ts';
import { givenMinorOf, type LoadedGift } from '../giving/load-gifts.ts';
import { translatorFor, type WordingKey } from '../messages/translate.ts';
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
    { title: t('documents.offering_type'), width: 30, cell: (row) => typesInWords(row, language) },
    {
      title: t('documents.status'),
      width: 14,
      cell: (row) => statusInWords(t, showOwnGift(row)),
    },
    { title: t('documents.currency'), width: 10, cell: ({ gift }) => gift.currency },
    amount('documents.amount', ({ gift }) => gift.givingMinor),
    amount('messages.covered_fee', ({ gift }) => gift.coveredFeeMinor),
    amount('messages.total', (row) => row.totalMinor),
    amount('documents.refunded_or_reversed', (row) => row.refundedMinor),
    amount('documents.given', givenMinorOf),
    { title: t('documents.method'), width: 28, cell: (row) => methodInWords(t, row) },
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
