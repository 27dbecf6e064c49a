import { isDirect } from '#common/giving/gifts.ts';
import { formatTitheMonths } from '#common/giving/tithe-months.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { formatDay, formatInstant } from '#common/platform/days.ts';
import { type Language } from '#common/platform/languages.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { sum } from '#common/platform/money/split.ts';
import { letterheadOf } from '#server/churches/core/letterhead.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { INK, makePdf, type PdfColumn } from '#server/platform/documents/pdf.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { giftMethodLabel, giftStatusLabel, labelledLines } from '../core/gift-labels.ts';
import type { Seen } from '../core/gift-views.ts';
import { givenMinorOf } from '../core/load-gifts.ts';
import { showOwnGift } from './own-gifts.ts';

/** The giver and their wallet or card are shown only to themselves: anyone who has a gift's link can ask for its receipt. */
export async function printReceipt(
  ctx: LocalContext,
  loaded: Seen,
  language: Language,
  giver?: string,
): Promise<Download> {
  const { gift, church, others, totalMinor, refundedMinor } = loaded;
  const direct = isDirect(gift.method);
  const { receivedAt, reference, currency } = gift;
  if (receivedAt === null) throw new ApiError('gift_not_paid');
  const t = translatorFor(language);
  const money = (amountMinor: number): string => formatMoney(amountMinor, currency);
  const letterhead = await letterheadOf(ctx.db, church.id);
  const title = t('documents.receipt');
  const madeAt = ctx.clock.now();
  const foot = t('documents.made_on', { date: formatInstant(madeAt, church.timeZone) });

  const rows = labelledLines(loaded, language).map(([label, minor]) => [label, money(minor)]);
  if (gift.coveredFeeMinor > 0) rows.push([t('messages.covered_fee'), money(gift.coveredFeeMinor)]);
  const totals = [[t('documents.total_paid'), money(totalMinor)]];
  if (refundedMinor > 0)
    totals.push([t(direct ? 'documents.reversed' : 'documents.refunded'), money(-refundedMinor)]);

  return makePdf(
    { name: `${t('documents.file_receipt')}-${reference}`, title, language, foot, madeAt },
    (pdf) => {
      pdf.startLetter(letterhead, title);
      pdf.facts([
        [t('documents.giver'), giver],
        [
          t('messages.date'),
          direct ? formatDay(gift.giftDay) : formatInstant(receivedAt, church.timeZone),
        ],
        [t('documents.tithe_for'), formatTitheMonths(gift.titheMonths, language)],
        [t('messages.reference'), reference],
        [
          t('documents.method'),
          giver === undefined
            ? t(`documents.method_${loaded.method.kind}`)
            : giftMethodLabel(t, loaded),
        ],
        [t('documents.status'), giftStatusLabel(t, showOwnGift(loaded))],
        [t('documents.note'), giver === undefined ? null : gift.note],
      ]);
      pdf.keyFigure(
        t(refundedMinor > 0 && !direct ? 'documents.given_after_refunds' : 'documents.given'),
        money(sum([loaded, ...others].map(givenMinorOf))),
      );
      pdf.space(10);
      const columns: PdfColumn[] = [
        { title: t('documents.offering_type'), share: 3 },
        { title: t('documents.amount'), share: 1, figure: true },
      ];
      pdf.table(columns, rows, totals);
      pdf.space(20);
      pdf.paragraph(t('documents.thanks'), 10);
      if (ctx.config.demo) pdf.paragraph(t('documents.demo'), 10, INK.warn, 'bold');
    },
  );
}
