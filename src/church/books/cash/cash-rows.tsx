import type { TFunction } from 'i18next';
import { Undo2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { reverseCashEntry, type CashBook, type CashRow } from '#common/books/api/cash-book.ts';
import { formatDay } from '#common/platform/days.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { countTitle } from '#src/church/books/counts/count-summary.tsx';
import { useChurch } from '#src/church/church-scope.tsx';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts, type Fact } from '#src/components/facts.tsx';
import { DataTable, RowButton, RowLink } from '#src/staff/data-table.tsx';
import { ReverseDialog } from '../counts/reverse-dialog.tsx';

function nameOf(t: TFunction, { kind, is_reversal }: CashRow): string {
  const what = t(`counts.cash.kind.${kind}`);
  return is_reversal ? t('counts.cash.reversal_of', { what }) : what;
}

function RowDialog({
  row,
  currency,
  onClose,
}: {
  row: CashRow;
  currency: Currency;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const [reversing, setReversing] = useState(false);
  if (reversing)
    return (
      <ReverseDialog
        text={t('counts.cash.reverse_text')}
        call={reverseCashEntry}
        id={row.subject_id}
        onClose={onClose}
      />
    );
  return (
    <Dialog title={nameOf(t, row)} dismiss="close" onClose={onClose}>
      <Facts
        rows={[
          [t('counts.amount'), formatMoney(Math.abs(row.amount_minor), currency)],
          [t('gift.date'), formatDay(row.day)],
          [
            t('counts.posted_on'),
            row.posted_day !== row.day &&
              t('counts.posted_late', { date: formatDay(row.posted_day) }),
          ],
          [t(row.is_reversal ? 'counts.reversed_because' : 'counts.cash.detail'), row.detail],
          [t('counts.cash.paid_to'), row.paid_to],
          [t('counts.cash.approved_by'), row.approved_by],
          [t('gift.reference'), row.reference],
          [t('counts.cash.recorded_by'), row.recorded_by],
          ...row.counts.map(({ day, amount_minor }): Fact => [
            countTitle(t, day),
            formatMoney(amount_minor, currency),
          ]),
        ]}
      />
      {!row.is_reversal && !row.reversed && (
        <Button look="danger" icon={Undo2} onClick={() => setReversing(true)}>
          {t('counts.reverse')}
        </Button>
      )}
    </Dialog>
  );
}

/** Newest first, as on a bank's statement. */
export function CashRows({ book: { rows, currency } }: { book: CashBook }): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  const [opened, setOpened] = useState<CashRow>();

  function title(row: CashRow): ReactElement {
    if (row.kind === 'count')
      return <RowLink to={pathTo(`/counts/${row.subject_id}`)}>{nameOf(t, row)}</RowLink>;
    if (row.kind === 'remittance')
      return <RowLink to={pathTo('/returns')}>{nameOf(t, row)}</RowLink>;
    return <RowButton onClick={() => setOpened(row)}>{nameOf(t, row)}</RowButton>;
  }

  return (
    <>
      <DataTable
        label={t('home.church.menu.cash')}
        rows={[...rows].reverse()}
        columns={[
          {
            title: t('gift.date'),
            card: 'under',
            cell: (row) => <span className="whitespace-nowrap">{formatDay(row.posted_day)}</span>,
          },
          {
            title: t('counts.cash.what'),
            card: 'title',
            cell: (row) => (
              <>
                {title(row)}{' '}
                {row.reversed && <Badge status="cancelled" label={t('counts.status.reversed')} />}
              </>
            ),
          },
          { title: t('counts.cash.detail'), card: 'under', cell: (row) => row.detail },
          { title: t('counts.cash.approved_by'), card: 'hidden', cell: (row) => row.approved_by },
          {
            title: t('counts.amount'),
            amount: ({ amount_minor: minor }) => (
              <strong
                className={minor > 0 ? 'text-accent' : ''}
              >{`${minor > 0 ? '+' : ''}${formatAmount(minor, currency)}`}</strong>
            ),
          },
          {
            title: t('counts.cash.balance'),
            amount: (row) => (
              <span className="text-sm font-normal max-md:text-soft">
                {formatMoney(row.balance_minor, currency)}
              </span>
            ),
          },
        ]}
      />
      {opened && (
        <RowDialog row={opened} currency={currency} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
