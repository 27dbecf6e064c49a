import { CircleAlert, Handshake, Hourglass, Undo2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { Link } from 'react-router-dom';
import type { FlaggedPayment, payBackFlagged, settleFlagged } from '#common/api/admin-flags.ts';
import { MAX_REASON_LENGTH } from '#common/churches.ts';
import { formatMoney } from '#common/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Notice } from '#src/components/notice.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { needed } from '#src/features/auth/check-fields.ts';
import { describeMethod } from '#src/features/gifts/describe-method.ts';
import { attempt } from '#src/lib/attempt.ts';
import { showError, showToast } from '#src/lib/feedback.ts';
import { formatTime } from '#src/lib/format-time.ts';
import { useForm } from '#src/lib/use-form.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { formatPaid } from '#common/money/format-paid.ts';
import { giverOf } from '#src/staff/money/gift-columns.tsx';
import { OwedBadge } from '#src/staff/money/gift-events.tsx';
import { useRefresh } from '#src/staff/use-ask.ts';
import { useCan } from '#src/staff/use-can.ts';
import { useSaved } from '#src/staff/use-saved.ts';

interface FlagProps {
  flag: FlaggedPayment;
  onClose: () => void;
}

export function FlagBadge({
  flag: { status, refund, kind },
}: Pick<FlagProps, 'flag'>): ReactElement {
  const { t } = useTranslation();
  if (status === 'open' && refund?.status === 'failed')
    return <Badge status="failed" label={t('books.pay_back_failed')} />;
  if (status === 'open' && kind === 'unknown_reference')
    return <Badge status="flagged" label={t('books.to_resolve')} />;
  if (status === 'paying_back' && refund?.status === 'needs_attention')
    return <Badge status="attention" label={t('church.refund_status.needs_attention')} />;
  return <OwedBadge status={status} />;
}

function FlagFacts({ flag }: Pick<FlagProps, 'flag'>): ReactElement {
  const { t } = useTranslation();
  const { gift, method, currency, owed_minor: owedMinor, resolved_at: resolvedAt } = flag;
  return (
    <div>
      <Facts
        rows={[
          [t('books.arrived'), formatPaid(flag.amount_minor, currency)],
          [
            t('books.gift_was_for'),
            gift && (
              <Link
                key="gift"
                to={`/admin/transactions/${gift._id}`}
                className="text-accent underline"
              >
                {formatMoney(gift.total_minor, gift.currency)}
              </Link>
            ),
          ],
          [t('events.event'), flag.event?.name],
          [
            t('books.still_owed'),
            flag.kind !== 'unknown_reference' && owedMinor > 0 && formatPaid(owedMinor, currency),
          ],
          [t('history.status'), <FlagBadge key="status" flag={flag} />],
        ]}
      />
      <Facts
        rows={[
          [t('home.church.title'), gift?.church.name],
          [t('church.giver'), gift && giverOf(t, gift)],
          [t('gift.method'), method && describeMethod(t, method)],
          [t('gift.date'), formatTime(flag.created_at)],
          [t('gift.reference'), flag.reference],
        ]}
      />
      <Facts
        rows={[
          [
            t('books.resolved'),
            resolvedAt && [formatTime(resolvedAt), flag.resolved_by].filter(Boolean).join(' · '),
          ],
          [t('give.note'), flag.note],
        ]}
      />
    </div>
  );
}

function PayBackDialog({
  flag,
  onBack,
  onClose,
}: FlagProps & { onBack: () => void }): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const refresh = useRefresh();
  const amount = formatPaid(flag.owed_minor, flag.currency);
  const answered = ({ refund }: FlaggedPayment): void => {
    dispatch(
      refund?.failure
        ? showError({ text: t(`church.refund_failure.${refund.failure}`) })
        : showToast(t('church.refund_made', { amount })),
    );
    refresh();
    onClose();
  };
  const form = useForm(
    {},
    {
      send: () =>
        attempt<typeof payBackFlagged>(
          { method: 'POST', path: 'admin/flagged-payments/:id/pay-back', params: { id: flag._id } },
          answered,
        ),
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t('books.pay_back')}
      text={t('church.refund_text')}
      look="danger"
      action={t('books.pay_back_amount', { amount })}
      onClose={onBack}
    />
  );
}

function SettleDialog({ flag, onBack, onClose }: FlagProps & { onBack: () => void }): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const form = useForm(
    { note: '' },
    {
      check: ({ note }) => ({ note: needed(t, note) }),
      send: (body) =>
        attempt<typeof settleFlagged>(
          {
            method: 'POST',
            path: 'admin/flagged-payments/:id/settle',
            params: { id: flag._id },
            body,
          },
          saved(t('staff.saved')),
        ),
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t('books.settle')}
      text={t('books.settle_text')}
      action={t('books.settle_action')}
      onClose={onBack}
    >
      <TextArea
        {...form.field('note')}
        label={t('books.how_settled')}
        maxLength={MAX_REASON_LENGTH}
      />
    </FormDialog>
  );
}

export function FlagDialog({ flag, onClose }: FlagProps): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const [step, setStep] = useState<'pay_back' | 'settle'>();
  const { status, kind, refund, gift } = flag;
  const onward = { flag, onClose, onBack: () => setStep(undefined) };
  if (step) return step === 'settle' ? <SettleDialog {...onward} /> : <PayBackDialog {...onward} />;
  const open = status === 'open';
  return (
    <Dialog title={t(`books.kind.${kind}`)} onClose={onClose}>
      <p className="text-soft">{t(`books.kind_text.${kind}`)}</p>
      <FlagFacts flag={flag} />
      {open && refund?.failure && (
        <Notice tone="bad" icon={CircleAlert}>
          {[t(`church.refund_failure.${refund.failure}`), refund.gateway_message]
            .filter(Boolean)
            .join(' ')}
        </Notice>
      )}
      {status === 'paying_back' && (
        <Notice tone="waiting" icon={Hourglass}>
          {t(refund?.status === 'needs_attention' ? 'books.needs_details' : 'books.on_its_way')}
        </Notice>
      )}
      {open && can('Gift:CanResolve', gift?._id) && (
        <>
          {kind !== 'unknown_reference' && (
            <Button look="main" icon={Undo2} onClick={() => setStep('pay_back')}>
              {t('books.pay_back')}
            </Button>
          )}
          <Button icon={Handshake} onClick={() => setStep('settle')}>
            {t('books.settle')}
          </Button>
        </>
      )}
      <Button look="quiet" onClick={onClose}>
        {t('shell.back')}
      </Button>
    </Dialog>
  );
}
