import type { ParsedInput } from '#common/api/call.ts';
import type { Figures } from '#common/api/church-fields.ts';
import type { ChurchPlan } from '#common/api/church-plans.ts';
import { exportChurchGifts, type ChurchGift } from '#common/api/church-transactions.ts';
import type { Download } from '#common/api/fields.ts';
import { nameIn, type Language } from '#common/languages.ts';
import type { Currency } from '#common/money/currencies.ts';
import { formatAmount } from '#common/money/format-money.ts';
import type { LocalContext } from '../../context.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { exportList, fileName, type ExportColumn } from '../../lists/export-list.ts';
import { auditExport } from '../audit/record-audit.ts';
import type { Reach } from '../churches/reach.ts';
import { statusInWords } from '../giving/gift-words.ts';
import { translatorFor, type Translate, type WordingKey } from '../messages/translate.ts';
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
  reach: Reach | null,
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
      cell: (row) => (row.refund_open ? t('church.refund_under_way') : statusInWords(t, row)),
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
  const listing = churchGiftListing(ctx.db, caller.principal, reach, filters);
  await auditExport(ctx, caller, 'gifts', reach?.church.id, { ...filters, format });
  return exportList(ctx.db, listing, {
    name: fileName(t('documents.file_gifts'), reach?.church.code, filters),
    format,
    columns,
  });
}
