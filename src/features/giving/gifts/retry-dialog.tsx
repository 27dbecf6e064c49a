import { TriangleAlert } from 'lucide-react';
import { useState, type ReactElement, type SubmitEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { GiftState } from '#common/giving/api/giving.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Notice } from '#src/components/notice.tsx';
import { MethodPicker } from '#src/features/payments/method-picker.tsx';
import { draftOfMethod, readMethod } from '#src/features/payments/read-method.ts';
import { focusFirstProblem } from '#src/lib/focus-problem.ts';
import { useReportStorageFailure } from '#src/lib/use-saving.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { tryAgain } from '#src/offline/outbox.ts';
import { readGivingDefaults } from '../give/gift-draft.ts';

interface RetryDialogProps {
  gift: OutboxGift;
  state: GiftState;
  onClose: () => void;
}

/** A new attempt, by the same method or another. */
export function RetryDialog({ gift, state, onClose }: RetryDialogProps): ReactElement {
  const { t } = useTranslation();
  const saving = useReportStorageFailure();
  const { phone, network } = readGivingDefaults();
  const [draft, setDraft] = useState(() => ({
    // After a card, or from a link, the number is the one that the give form would have.
    ...(gift.method?.kind === 'mobile_money' ? draftOfMethod(gift.method) : { phone, network }),
    kind: state.gift?.method.kind ?? 'mobile_money',
  }));
  const [submitted, setSubmitted] = useState(false);
  const { currency } = state;
  const { method, problems } = readMethod(t, draft, currency);

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (method) saving(tryAgain(gift.key, state.attempt, method).then(onClose));
    else focusFirstProblem(event.currentTarget, () => setSubmitted(true));
  }

  return (
    <Dialog title={t('gift.how_to_pay')} onClose={onClose}>
      <form noValidate onSubmit={submit} className="flex flex-col gap-4">
        {state.checkout_open && (
          <Notice tone="waiting" icon={TriangleAlert}>
            {t('gift.checkout_warning')}
          </Notice>
        )}
        <MethodPicker
          draft={draft}
          currency={currency}
          problems={submitted ? problems : {}}
          onChange={(changes) => setDraft({ ...draft, ...changes })}
        />
        <Button type="submit" look="main">
          {t('gift.pay_amount', { amount: formatMoney(state.total_minor, currency) })}
        </Button>
      </form>
      <Button look="quiet" onClick={onClose}>
        {t('shell.back')}
      </Button>
    </Dialog>
  );
}
