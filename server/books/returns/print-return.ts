import type { MonthlyReturn } from '#common/books/api/returns.ts';
import { GIVING_CHANNELS, sharedFigures } from '#common/books/returns/figures.ts';
import { formatDateSpan } from '#common/books/returns/months.ts';
import { dueUpward, formatShares, type ReceiverLevel } from '#common/books/returns/shares.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { formatInstant } from '#common/platform/days.ts';
import type { Language } from '#common/platform/languages.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { fileName } from '#server/platform/lists/export-list.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { figureTable, printMonth, warn } from './print-parts.ts';

export async function printReturn(
  ctx: LocalContext,
  church: Church,
  found: MonthlyReturn,
  language: Language,
  caller: SignedInCaller,
): Promise<Download> {
  const t = translatorFor(language);
  const { currency, total, signed, weeks, corrections, types } = found;
  await auditExport(ctx, caller, 'returns', church.id, { ...found, format: 'pdf' });
  const onPaper = [...weeks, corrections].some((row) => row.paper_minor !== 0);
  const cover = {
    name: fileName(t('returns.file_return'), church.code, { to: found.month }),
    title: t('returns.return'),
    church,
    period: found,
    language,
  };
  return printMonth(ctx, cover, (pdf) => {
    pdf.facts([
      [t('returns.fee_basis'), t(`returns.fee_bases.${found.fee_basis}`)],
      [
        t('returns.signed_by'),
        signed && `${signed.by}, ${formatInstant(new Date(signed.at), church.timeZone)}`,
      ],
      [t('returns.doubled_reason'), found.doubled_reason],
    ]);
    if (!signed) warn(pdf, t('returns.draft'));
    if (onPaper) warn(pdf, t('returns.paper_note'));
    for (const week of found.doubled_reason === null ? found.doubled_weeks : [])
      warn(pdf, t('returns.counted_and_paper', { week: formatDateSpan(week) }));
    if (found.partial) warn(pdf, t('returns.partial'));
    pdf.keyFigure(t('returns.due_upward'), formatMoney(dueUpward(total), currency));
    pdf.space(6);
    pdf.facts(
      found.dues.map(({ receiver, amount_minor: minor }) => [
        t(`returns.due_to.${receiver.level as ReceiverLevel}`),
        `${formatMoney(minor, currency)} (${receiver.name})`,
      ]),
    );

    pdf.heading(t('returns.by_week'));
    const channels = GIVING_CHANNELS.filter((channel) => channel !== 'paper' || onPaper);
    const hasCorrections = channels.some((channel) => corrections[`${channel}_minor`] !== 0);
    figureTable(pdf, t, { title: t('returns.week'), names: [...channels, 'giving'], currency }, [
      ...weeks.map((week) => ({ ...week, name: formatDateSpan(week) })),
      ...(hasCorrections ? [{ ...corrections, name: t('returns.corrections') }] : []),
    ]);

    pdf.heading(t('documents.by_type'));
    figureTable(
      pdf,
      t,
      {
        title: t('documents.offering_type'),
        names: sharedFigures(types),
        currency,
      },
      types.map((row) => ({ ...row, name: `${row.name} (${formatShares(row.shares)})` })),
    );
  });
}
