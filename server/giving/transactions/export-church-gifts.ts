import type { Figures } from '#common/churches/api/church-fields.ts';
import { exportChurchGifts } from '#common/giving/api/church-transactions.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { nameIn, type Language } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { giverVisibilityOf } from '#server/identity/core/giver-visibility.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { translatorFor, type Translate, type WordingKey } from '#server/platform/i18n/translate.ts';
import {
  column,
  exportList,
  fileName,
  type ExportColumn,
} from '#server/platform/lists/export-list.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { giftStatusLabel } from '../core/gift-labels.ts';
import { churchGiftListing } from './list-church-gifts.ts';
import { summarizeGifts, type GiftSummary } from './summarize-gifts.ts';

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
    column(t('documents.currency'), 10, (row) => row.currency),
    ...FIGURE_TITLES.map(([name, title]) =>
      column(t(title), 14, (row: Row) => ({ minor: figuresOf(row)[name], currency: row.currency })),
    ),
  ];
}

type Given = Pick<GiftSummary, 'church' | 'anonymous' | 'giver' | 'lines' | 'currency'>;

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
    column(t('documents.church'), 26, (row) => row.church.name),
    column(t('documents.giver'), 24, (row) =>
      row.anonymous ? t('documents.anonymous') : row.giver?.name,
    ),
    column(t('documents.member_number'), 12, (row) => row.giver?.member_number),
    column(t('documents.offering_type'), 30, typesOf),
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
  const columns: ExportColumn<GiftSummary>[] = [
    column(t('messages.date'), 12, (row) => ({ day: row.gift_day })),
    column(t('messages.reference'), 26, (row) => row.reference),
    ...giftColumns(language),
    column(t('documents.status'), 14, (row) =>
      row.refund_open ? t('church.refund_under_way') : giftStatusLabel(t, row),
    ),
    column(t('documents.method'), 16, (row) => t(`documents.method_${row.method.kind}`)),
    column(t('church.channel'), 10, ({ channel }) => channel && t(`church.channels.${channel}`)),
    ...figureColumns<GiftSummary>(t, (row) => row.in_range),
    column(t('documents.asked'), 14, (row) => ({ minor: row.total_minor, currency: row.currency })),
    column(t('documents.note'), 36, (row) => row.note),
    column(t('counts.posted_on'), 12, (row) => ({ day: row.posted_day })),
    column(t('documents.paid_by'), 24, (row) => row.paid_with?.payer),
    column(t('documents.payment_reference'), 26, (row) => row.paid_with?.reference),
  ];
  const visibility = giverVisibilityOf(caller.principal);
  const listing = {
    ...churchGiftListing(ctx.db, caller.principal, churchScope, filters),
    load: (ids: string[]) => summarizeGifts(ctx.db, ids, visibility, filters),
    batchSize: 1000,
  };
  await auditExport(ctx, caller, 'gifts', churchScope?.church.id, { ...filters, format });
  return exportList(ctx.db, listing, {
    name: fileName(t('documents.file_gifts'), churchScope?.church.code, filters),
    format,
    columns,
  });
}
