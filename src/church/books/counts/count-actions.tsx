import { KeyRound, Pencil, Printer, ReceiptText, Trash2, Undo2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { CountDetail } from '#common/books/api/count-fields.ts';
import { confirmCount, printCount, reverseCount, withdrawCount } from '#common/books/api/counts.ts';
import type { CountReasons } from '#common/books/counts/sheet.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { DownloadProgress } from '#src/components/download-progress.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { useSession } from '#src/lib/use-session.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { ConfirmCountDialog } from './confirm-dialog.tsx';
import { correctionOf, openCorrection, useDrafts } from './drafts.ts';
import { giverLabel } from './find-giver.ts';
import { SecondPinDialog, type Second } from './pin-dialogs.tsx';
import { ReverseDialog } from './reverse-dialog.tsx';
import { useCountKit } from './use-count-kit.ts';

/** What can be done with a count that the server has. */
export function CountActions({ count }: { count: CountDetail }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const report = useReportFailure();
  const reportWrite = useReportStorageFailure();
  const downloader = useDownload();
  const { church, pathTo } = useChurch();
  const { user } = useSession();
  const { _id: id, status, own_church: own } = count;
  const kit = useCountKit(own && status === 'submitted' ? count.church._id : undefined).data;
  const begun = correctionOf(useDrafts() ?? [], id);
  // With the version that was on the screen, since a change may arrive while the dialog is open.
  const [dialog, setDialog] = useState<{
    name: 'confirm' | 'pin' | 'discard' | 'reverse';
    of: CountDetail;
  }>();
  const open = (name: NonNullable<typeof dialog>['name']) => (): void =>
    setDialog({ name, of: count });
  const close = (): void => setDialog(undefined);
  const saved = useSaved(close, t('counts.confirmed'));
  const isOpen = status === 'draft' || status === 'submitted';
  const seen = dialog?.of ?? count;
  const amount = formatMoney(seen.giving_minor, seen.currency);

  const confirm = (
    second: Second | undefined,
    reasons: CountReasons,
  ): Promise<Failure | undefined> =>
    runMutation(
      { call: confirmCount, params: { id }, body: { version: seen.version, second, ...reasons } },
      saved,
    );
  const discard = (): void =>
    report(
      runMutation({ call: withdrawCount, params: { id } }, () =>
        navigate(pathTo('/counts'), { replace: true }),
      ),
    );
  const print = (what: 'sheet' | 'receipts') => (): void =>
    downloader.start({
      call: printCount,
      params: { id },
      query: { what, language: currentLanguage() },
    });

  async function countAgain(): Promise<void> {
    const copy = await openCorrection(count);
    await navigate(pathTo(`/counts/${copy}/edit`));
  }

  return (
    <div className="flex flex-col gap-2">
      {own && status === 'submitted' && count.first?._id !== user._id && (
        <Button look="main" onClick={open('confirm')}>
          {t('counts.confirm')}
        </Button>
      )}
      {kit && status === 'submitted' && count.first?._id === user._id && (
        <Button look="main" icon={KeyRound} onClick={open('pin')}>
          {t('counts.confirm_by_pin')}
        </Button>
      )}
      {own && isOpen && (
        <ButtonLink
          to={pathTo(`/counts/${id}/edit`)}
          look={status === 'draft' ? 'main' : 'plain'}
          icon={Pencil}
        >
          {t(status === 'draft' ? 'counts.go_on' : 'counts.change')}
        </ButtonLink>
      )}
      {own && status === 'reversed' && count.shows_givers && !count.replaced_by && (
        <Button look="main" onClick={() => reportWrite(countAgain())}>
          {t(begun ? 'counts.go_on_correcting' : 'counts.count_again')}
        </Button>
      )}
      {count.replaced_by && (
        <ButtonLink to={pathTo(`/counts/${count.replaced_by}`)}>
          {t('counts.see_correction')}
        </ButtonLink>
      )}
      <Button icon={Printer} onClick={print('sheet')}>
        {t('counts.sheet')}
      </Button>
      {status === 'confirmed' &&
        count.shows_givers &&
        count.lines.some((line) => giverLabel(line) !== '') && (
          <Button icon={ReceiptText} onClick={print('receipts')}>
            {t('counts.print_receipts')}
          </Button>
        )}
      <DownloadProgress of={downloader} />
      {own && isOpen && (
        <Button look="quiet" icon={Trash2} onClick={open('discard')}>
          {t('counts.discard')}
        </Button>
      )}
      {own && status === 'confirmed' && church.permissions.manage_cash && (
        <Button look="quiet" icon={Undo2} onClick={open('reverse')}>
          {t('counts.reverse')}
        </Button>
      )}
      {dialog?.name === 'confirm' && (
        <ConfirmCountDialog
          amount={amount}
          reasonsNeeded={count.reasons_needed}
          onConfirm={(reasons) => confirm(undefined, reasons)}
          onClose={close}
        />
      )}
      {dialog?.name === 'pin' && kit && (
        <SecondPinDialog
          kit={kit}
          firstId={count.first?._id}
          amount={amount}
          reasonsNeeded={count.reasons_needed}
          onPin={confirm}
          onClose={close}
        />
      )}
      {dialog?.name === 'discard' && (
        <Confirm
          title={t('counts.discard')}
          text={t('counts.discard_text')}
          action={t('counts.discard')}
          onConfirm={discard}
          onClose={close}
        />
      )}
      {dialog?.name === 'reverse' && (
        <ReverseDialog
          text={t('counts.reverse_text')}
          call={reverseCount}
          id={id}
          onClose={close}
        />
      )}
    </div>
  );
}
