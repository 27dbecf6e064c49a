import { FileDown, Share2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { downloadOwnReceipt, type Transaction } from '#common/giving/api/member.ts';
import { isPartlyRefunded } from '#common/giving/gifts.ts';
import { formatTitheMonths } from '#common/giving/tithe-months.ts';
import { wasPaid } from '#common/payments/status.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { AmountHeading } from '#src/components/amount-heading.tsx';
import { Badge } from '#src/components/badge.tsx';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { DownloadProgress } from '#src/components/download-progress.tsx';
import { Facts } from '#src/components/facts.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { shareFile } from '../gifts/receipt-actions.tsx';
import { lineFacts } from '../others/describe-others.ts';
import { describeGiven, describeStatus, wasReversed, whenGiven } from './describe-given.ts';
import { CopyHeading, PrintCopy } from './print-copy.tsx';

function ReceiptButtons({ id }: { id: string }): ReactElement {
  const { t } = useTranslation();
  const downloader = useDownload();
  const fetchReceipt = (then?: (file: File) => unknown): void =>
    downloader.start(
      { call: downloadOwnReceipt, params: { id }, query: { language: currentLanguage() } },
      then,
    );
  return (
    <>
      <div className="flex flex-wrap gap-2 *:grow">
        <Button icon={FileDown} onClick={() => fetchReceipt()}>
          {t('history.receipt')}
        </Button>
        {'canShare' in navigator && (
          <Button icon={Share2} onClick={() => fetchReceipt(shareFile)}>
            {t('gift.share')}
          </Button>
        )}
      </div>
      <DownloadProgress of={downloader} />
    </>
  );
}

/** A gift in full, from what the device holds. */
export function TransactionDialog({
  row,
  onClose,
}: {
  row: Transaction;
  onClose: () => void;
}): ReactElement {
  const { t, i18n } = useTranslation();
  const { status, church, reason, reference, recurring_id: planId } = row;
  const money = (amountMinor: number): string | false =>
    amountMinor !== 0 && formatMoney(amountMinor, row.currency);
  const details = (
    <div>
      <AmountHeading
        badge={
          <Badge
            status={isPartlyRefunded(row) ? 'refunded' : status}
            label={describeStatus(t, row)}
          />
        }
        amount={money(row.total_minor)}
      >
        <p className="font-medium">{church.name}</p>
        {reason && (
          <p className="mt-1 text-sm text-soft">
            {t(`gift.reason.${reason}`, { defaultValue: '' })}
          </p>
        )}
      </AmountHeading>
      <Facts
        rows={[
          ...lineFacts(t, row, i18n.language),
          [t('gift.tithe_for'), formatTitheMonths(row.tithe_months, i18n.language)],
          [t('gift.covered_fee'), money(row.covered_fee_minor)],
          [t('gift.refunded'), !wasReversed(row) && money(-row.refunded_minor)],
        ]}
      />
      <Facts
        rows={[
          [t('gift.method'), describeGiven(t, row.method)],
          [t('gift.date'), whenGiven(row)],
          [t('give.note'), row.note],
          [t('gift.reference'), reference],
        ]}
      />
    </div>
  );
  return (
    <Dialog
      title={t(wasPaid(status) ? 'gift.receipt' : 'gift.your_gift')}
      dismiss="close"
      onClose={onClose}
    >
      {details}
      {row.others && <p className="text-sm text-soft">{t('history.others_note')}</p>}
      {wasPaid(status) && <ReceiptButtons id={row._id} />}
      {wasPaid(status) && (
        <PrintCopy>
          <CopyHeading church={church.name} title={t('gift.receipt')} />
          {details}
        </PrintCopy>
      )}
      {!wasPaid(status) && status !== 'cancelled' && (
        <ButtonLink to={`/give/${reference}`} look="main">
          {t('history.finish')}
        </ButtonLink>
      )}
      {planId && (
        <ButtonLink to={`/recurring-offering/${planId}`}>{t('recurring.see_it')}</ButtonLink>
      )}
    </Dialog>
  );
}
