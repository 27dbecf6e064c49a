import { CircleHelp } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_REASON_LENGTH } from '#common/churches/churches.ts';
import {
  refundAnyGift,
  refundChurchGift,
  type ChurchGiftDetail,
  type GiftRefund,
} from '#common/giving/api/church-transactions.ts';
import type { ShownRefund } from '#common/payments/api/refunds.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { parseAmount } from '#common/platform/money/parse-amount.ts';
import { Button } from '#src/components/button.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts, type Fact } from '#src/components/facts.tsx';
import { Notice } from '#src/components/notice.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { newId } from '#src/lib/new-id.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { FormDialog } from '../form-dialog.tsx';
import { giverOf } from './gift-columns.tsx';
import { useMoneyScope } from './money-scope.ts';
import { RefundBadge, RefundNotice } from './refund-state.tsx';

type Scope = NonNullable<GiftRefund['scope']>;

interface Asked {
  refund_id: string;
  amount: string;
  scope?: Scope;
  reason: string;
}

/** A refund whose answer was lost is kept, so that asking again, even after a reload, is the same refund. */
function unanswered(giftId: string): Asked | null {
  return readStored('session', `refund.${giftId}`) as Asked | null;
}

export function RefundDialog({
  gift,
  onClose,
}: {
  gift: ChurchGiftDetail;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const { api, at } = useMoneyScope();
  const { _id: id, currency, shared_payment: shared } = gift;
  const leftIn = (scope: Scope): number => shared?.refundable_minor[scope] ?? gift.refundable_minor;
  const hasChoice =
    shared !== undefined && shared.total_minor > gift.total_minor && leftIn('gift') > 0;
  const usualScope: Scope = hasChoice ? 'gift' : 'payment';
  const [earlier] = useState(() => unanswered(id));
  const [asked] = useState(() =>
    earlier && !gift.refunds.some((refund) => refund._id === earlier.refund_id)
      ? earlier
      : { refund_id: newId(), amount: formatAmount(leftIn(usualScope), currency), reason: '' },
  );
  const [unknown, setUnknown] = useState(asked === earlier);
  const standing = gift.refunds.filter(({ status }) => status !== 'failed');

  // The refund may be seen on the gift before, or without, the answer to the request.
  const [answered, setAnswered] = useState<ShownRefund>();
  const made = gift.refunds.find((refund) => refund._id === asked.refund_id) ?? answered;
  useEffect(() => {
    if (made) writeStored('session', `refund.${id}`, null);
  }, [made, id]);
  const minorOf = (typed: string): number => {
    const read = parseAmount(typed, currency);
    return read.kind === 'amount' ? read.amountMinor : 0;
  };

  const form = useForm(
    { amount_minor: asked.amount, reason: asked.reason, scope: asked.scope ?? usualScope },
    {
      check: ({ amount_minor: typed, reason, scope }) => ({
        amount_minor:
          minorOf(typed) <= 0
            ? t('give.problem.not_a_number', { example: formatAmount(leftIn(scope), currency) })
            : minorOf(typed) > leftIn(scope) && t('errors.refund_too_large'),
        reason: requiredProblem(t, reason),
      }),
      async send({ amount_minor: amount, reason, scope }) {
        writeStored('session', `refund.${id}`, { ...asked, amount, reason, scope });
        const body = {
          ...at,
          refund_id: asked.refund_id,
          amount_minor: minorOf(amount),
          reason,
          scope,
        };
        const failure = await runMutation(
          { call: { church: refundChurchGift, admin: refundAnyGift }[api], params: { id }, body },
          setAnswered,
          { invalidates: 'always' },
        );
        const lost = failure?.kind === 'unanswered';
        if (!lost) writeStored('session', `refund.${id}`, null);
        setUnknown(lost);
        return lost ? undefined : failure;
      },
    },
  );
  if (made) {
    return (
      <Dialog title={t('church.refund_title')} onClose={onClose}>
        <RefundNotice refund={made} amount={formatMoney(made.amount_minor, currency)} />
        <Button onClick={onClose}>{t('shell.close')}</Button>
      </Dialog>
    );
  }
  const amountMinor = minorOf(form.values.amount_minor);
  return (
    <FormDialog
      {...form.frame}
      title={t('church.refund_title')}
      text={t('church.refund_text')}
      look="danger"
      action={
        amountMinor > 0
          ? t('church.refund_amount', { amount: formatMoney(amountMinor, currency) })
          : t('church.refund')
      }
      onClose={onClose}
    >
      <Facts
        rows={[
          [t('church.giver'), giverOf(t, gift)],
          ...standing.map((refund): Fact => [
            t('church.refunded_on', { date: formatTime(refund.created_at) }),
            <span key={refund._id}>
              {formatMoney(refund.amount_minor, refund.currency)}{' '}
              <RefundBadge status={refund.status} />
            </span>,
          ]),
        ]}
      />
      {unknown && (
        <div role="alert">
          <Notice tone="waiting" icon={CircleHelp}>
            {t('church.refund_unknown')}
          </Notice>
        </div>
      )}
      {hasChoice && (
        <div>
          <ChoiceField
            legend={t('church.refund_scope')}
            columns={2}
            value={form.values.scope}
            choices={(['gift', 'payment'] as const).map((value) => ({
              value,
              label: t(`church.refund_scope_${value}`),
            }))}
            onChange={(scope) =>
              form.change({ scope, amount_minor: formatAmount(leftIn(scope), currency) })
            }
          />
          <p className="mt-1.5 text-sm text-soft">{t('church.refund_scope_hint')}</p>
        </div>
      )}
      <StaffTextField
        {...form.field('amount_minor')}
        label={t('give.amount')}
        hint={t('church.refund_left', { amount: formatMoney(leftIn(form.values.scope), currency) })}
        inputMode="decimal"
        maxLength={24}
      />
      <StaffTextField
        {...form.field('reason')}
        label={t('church.reason')}
        maxLength={MAX_REASON_LENGTH}
      />
    </FormDialog>
  );
}
