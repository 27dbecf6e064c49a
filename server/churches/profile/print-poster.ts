import { encodeQR } from 'qr';
import { givingPath } from '#common/churches/churches.ts';
import { dialString } from '#common/giving/ussd.ts';
import type { Download } from '#common/platform/api/fields.ts';
import type { Language } from '#common/platform/languages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { INK, makePdf, MARGIN, style, widthOf, type Pdf } from '#server/platform/documents/pdf.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { acceptedTypes } from '../core/accepted-types.ts';
import { acceptsGifts } from '../core/find-church.ts';
import { letterheadOf } from '../core/letterhead.ts';
import { ussdCodeFor } from '../core/offline-payment.ts';
import type { Church } from '../core/tables/churches.ts';

const QR_SIZE = 290;
const LOGO_SIZE = 70;

/** As shapes, so that it is sharp at any size of paper. */
function drawQr(pdf: Pdf, url: string, top: number): void {
  // The library insists on a border. The page is the quiet zone, so the border falls outside QR_SIZE.
  const rows = encodeQR(url, 'raw', { ecc: 'medium', border: 1 });
  const cell = QR_SIZE / (rows.length - 2);
  const left = (pdf.page.width - QR_SIZE) / 2;
  for (const [y, row] of rows.entries())
    for (const [x, dark] of row.entries())
      if (dark) pdf.rect(left + (x - 1) * cell, top + (y - 1) * cell, cell, cell);
  pdf.fill('#000000');
}

export async function printPoster(
  ctx: LocalContext,
  church: Church,
  typeId: string | undefined,
  language: Language,
): Promise<Download> {
  if (!acceptsGifts(church)) throw new ApiError('church_not_approved', { field: 'church_id' });
  const type = (await acceptedTypes(ctx.db, church.id, language)).find(({ _id }) => _id === typeId);
  if (typeId !== undefined && !type)
    throw new ApiError('offering_type_not_accepted', { field: 'offering_type_id' });
  const { logo } = await letterheadOf(ctx.db, church.id);
  const t = translatorFor(language);
  const { publicUrl, demo } = ctx.config;
  const title = t('documents.poster_title');
  const plan = {
    name: `${t('documents.file_poster')}-${church.code}`,
    title,
    language,
    foot: demo ? t('documents.demo') : '',
    madeAt: ctx.clock.now(),
  };

  return makePdf(plan, (pdf) => {
    pdf.addPage();
    const centred = (text: string, top: number, height: number): void =>
      void pdf.text(text, MARGIN, top, {
        width: widthOf(pdf),
        height,
        align: 'center',
        ellipsis: true,
      });
    if (logo)
      pdf.image(Buffer.from(logo), (pdf.page.width - LOGO_SIZE) / 2, MARGIN - 10, {
        fit: [LOGO_SIZE, LOGO_SIZE],
        align: 'center',
      });
    style(pdf, church.name.length > 30 ? 18 : 28, INK.accent, 'bold');
    centred(church.name, 118, 56);
    style(pdf, 36, INK.text, 'bold');
    centred(title, 172, 56);
    style(pdf, 20, INK.accent, 'bold');
    centred(type?.name ?? '', 226, 32);
    drawQr(pdf, publicUrl + givingPath(church.code, type?._id), 278);
    style(pdf, 14);
    centred(t('documents.poster_how'), 590, 40);
    style(pdf, 14, INK.soft);
    centred(publicUrl.replace(/^https?:\/\//u, '') + givingPath(church.code), 628, 22);
    style(pdf, 18, INK.text, 'bold');
    centred(t('documents.poster_code', { code: church.code }), 652, 30);

    const ussdCode = ussdCodeFor(ctx.config, church);
    if (ussdCode === null) return;
    style(pdf, 14);
    centred(t('ussd.poster', { number: String(church.number) }), 700, 24);
    style(pdf, 34, INK.accent, 'bold');
    centred(dialString(ussdCode, church.number), 722, 52);
  });
}
