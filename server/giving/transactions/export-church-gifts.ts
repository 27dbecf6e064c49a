import type { Figures } from '#common/churches/api/church-fields.ts';
import type { ChurchPlan } from '#common/giving/api/church-plans.ts';
import { exportChurchGifts, type ChurchGift } from '#common/giving/api/church-transactions.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { nameIn, type Language } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import { translatorFor, type Translate, type WordingKey } from '#server/platform/i18n/translate.ts';
import { exportList, fileName, type ExportColumn } from '#server/platform/lists/export-list.ts';
import { giftStatusLabel } from '../core/gift-labels.ts';
import { churchGiftListing } from './list-church-gifts.ts';

export const FIGURE_TITLES = [
  ['received_minor', 'documents.received'],
  ['refunded_minor', 'documents.refunded_or_reversed'],
  ['giving_minor', 'documents.given'],
  ['covered_fees_minor', 'messages.covered_fee'],
  ['fees_minor', 'documents.fees'],
  ['net_minor', 'documents.net'],
] as const satisfies [keyof Figures, WordingKey][];

export function figureColumns<Row extends { currency: Currency }>(
  t: Translate,
  figuresOf: (row: Row) => Figures,
): ExportColumn<Row>[] {
  return [
    { title: t('documents.currency'), width: 10, cell: (row) => row.currency },
    ...FIGURE_TITLES.map(([name, title]) => ({
      title: t(title),
      width: 14,
      cell: (row: Row) => ({ minor: figuresOf(row)[name], currency: row.currency }),
    })),
  ];
}

type Given = ChurchGift | ChurchPlan;

/** Where it goes, from whom, and for what. */
export function giftColumns(language: Language): ExportColumn<Given>[] {
  const t = translatorFor(language);
  const typesOf = ({ lines, currency }: Given): string =>
    lines
      .map(
        (line) =>
          nameIn(line.names, language) +
          (lines.length > 1 ? ` ${formatAmount(line.amount_minor, currency)}` : ''),
      )
      .join('; ');
  return [
    { title: t('documents.church'), width: 26, cell: (row) => row.church.name },
    {
      title: t('documents.giver'),
      width: 24,
      cell: (row) => (row.anonymous ? t('documents.anonymous') : row.giver?.name),
    },
    { title: t('documents.member_number'), width: 12, cell: (row) => row.giver?.member_number },
    { title: t('documents.offering_type'), width: 30, cell: typesOf },
  ];
}

export async function exportGiftList(
  ctx: LocalContext,
  churchScope: ChurchScope | null,
  { format, language: asked, ...filters }: ParsedInput<typeof exportChurchGifts>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const language = asked ?? caller.language;
  const t = translatorFor(language);
  const columns: ExportColumn<ChurchGift>[] = [
    { title: t('messages.date'), width: 12, cell: (row) => ({ day: row.gift_day }) },
    { title: t('messages.reference'), width: 26, cell: (row) => row.reference },
    ...giftColumns(language),
    {
      title: t('documents.status'),
      width: 14,
      cell: (row) => (row.refund_open ? t('church.refund_under_way') : giftStatusLabel(t, row)),
    },
    {
      title: t('documents.method'),
      width: 16,
      cell: (row) => t(`documents.method_${row.method.kind}`),
    },
    {
      title: t('church.channel'),
      width: 10,
      cell: ({ channel }) => channel && t(`church.channels.${channel}`),
    },
    ...figureColumns<ChurchGift>(t, (row) => row.in_range),
    {
      title: t('documents.asked'),
      width: 14,
      cell: (row) => ({ minor: row.total_minor, currency: row.currency }),
    },
    { title: t('documents.note'), width: 36, cell: (row) => row.note },
    { title: t('counts.posted_on'), width: 12, cell: (row) => ({ day: row.posted_day }) },
  ];
  const listing = churchGiftListing(ctx.db, caller.principal, churchScope, filters);
  await auditExport(ctx, caller, 'gifts', churchScope?.church.id, { ...filters, format });
  return exportList(ctx.db, listing, {
    name: fileName(t('documents.file_gifts'), churchScope?.church.code, filters),
    format,
    columns,
  });
}
