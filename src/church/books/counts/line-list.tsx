import type { TFunction } from 'i18next';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { CountDetail } from '#common/books/api/count-fields.ts';
import {
  looksLikeSettlement,
  type CountLine,
  type CountSheet,
  type Payout,
} from '#common/books/counts/sheet.ts';
import { formatTitheMonths } from '#common/giving/tithe-months.ts';
import { nameIn } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { formatCount, joinDetails } from '#src/staff/format.ts';
import { giverLabel } from './find-giver.ts';

const AT_FIRST = 40;

export type TypeNames = CountDetail['types'];

export function typeNameOf(t: TFunction, types: TypeNames, id: string): string {
  const type = types.find(({ _id }) => _id === id);
  return type ? nameIn(type.names, currentLanguage()) : t('counts.type_gone');
}

interface LineListProps {
  lines: (CountLine & { like_settlement?: boolean })[];
  types: TypeNames;
  currency: Currency;
  newestFirst?: boolean;
  onOpen?: (index: number) => void;
}

export function LineList({
  lines,
  types,
  currency,
  newestFirst,
  onOpen,
}: LineListProps): ReactElement {
  const { t } = useTranslation();
  const [all, setAll] = useState(false);
  const numbered = [...lines.entries()];
  const shown = (newestFirst ? numbered.reverse() : numbered).slice(0, all ? undefined : AT_FIRST);
  return (
    <Rows title={`${t('counts.entries')} (${formatCount(lines.length)})`}>
      {shown.map(([index, line]) => {
        const kind = t(`counts.kind.${line.kind}`);
        const giver = giverLabel(line);
        return (
          <Row
            key={index}
            label={`${index + 1}. ${giver || kind}`}
            detail={
              <>
                {joinDetails(
                  typeNameOf(t, types, line.offering_type_id),
                  formatTitheMonths(line.tithe_months, currentLanguage()),
                  giver && kind,
                  line.reference,
                )}{' '}
                {line.like_settlement && (
                  <Badge status="attention" label={t('counts.like_settlement')} />
                )}
              </>
            }
            end={
              <strong className="shrink-0 tabular-nums">
                {formatAmount(line.amount_minor, currency)}
              </strong>
            }
            onClick={onOpen && (() => onOpen(index))}
          />
        );
      })}
      {shown.length < lines.length && (
        <Row label={t('counts.show_all')} onClick={() => setAll(true)} />
      )}
    </Rows>
  );
}

export function withWarnings(
  { day, lines }: CountSheet,
  payouts: Payout[],
): LineListProps['lines'] {
  return lines.map((line) => ({
    ...line,
    like_settlement: looksLikeSettlement(line, day, payouts),
  }));
}
