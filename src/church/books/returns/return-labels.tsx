import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { ReturnFigure, ReturnStatus } from '#common/books/returns/figures.ts';
import { formatMonth } from '#common/platform/format-month.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import type { Column } from '#src/staff/data-table.tsx';

const BADGE_STATUS: Record<ReturnStatus, string> = {
  not_due: 'draft',
  open: 'draft',
  due: 'pending',
  sent_back: 'rejected',
  signed: 'confirmed',
};

export function monthName(month: string): string {
  return formatMonth(month, currentLanguage(), 'long');
}

export function StatusBadges({
  status,
  onPaper,
}: {
  status: ReturnStatus;
  onPaper: boolean;
}): ReactElement {
  const { t } = useTranslation();
  return (
    <span className="inline-flex flex-wrap gap-1">
      <Badge status={BADGE_STATUS[status]} label={t(`returns.status.${status}`)} />
      {onPaper && <Badge status="draft" label={t('returns.on_paper')} />}
    </span>
  );
}

/** A column for each of these figures. On a phone, giving stands beside the card's title. */
export function figureColumns<Name extends ReturnFigure>(
  t: TFunction,
  names: readonly Name[],
  currency: Currency,
): Column<Record<`${Name}_minor`, number>>[] {
  return names.map((name) => ({
    title: t(`returns.figure.${name}`),
    figure: true,
    card: name === 'giving' ? 'aside' : undefined,
    cell: (row) => formatAmount(row[`${name}_minor`], currency),
  }));
}
