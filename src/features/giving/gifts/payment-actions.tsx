import { RefreshCw } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { submitGiftCode } from '#common/giving/api/gift-access.ts';
import type { GiftMethod, GiftState, MethodInput } from '#common/giving/api/giving.ts';
import { Button } from '#src/components/button.tsx';
import { CodeForm } from '#src/features/payments/code-form.tsx';
import { PayDialog } from '#src/features/payments/pay-dialog.tsx';
import type { Stage } from '#src/features/payments/payment-stage.ts';
import { PaymentSteps } from '#src/features/payments/payment-steps.tsx';
import { draftOfMethod } from '#src/features/payments/read-method.ts';
import { callApi, type Result } from '#src/lib/api.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { giverProofOf } from '#src/offline/gift-call.ts';
import { storeGiftState, payNow, tryAgain } from '#src/offline/outbox.ts';
import { readGivingDefaults } from '../give/gift-draft.ts';
import { isOwnGift } from './gift-stage.ts';
import { LinkNeeded } from './link-needed.tsx';

interface RetryDialogProps {
  gift: OutboxGift;
  state: GiftState;
  onClose: () => void;
}

/** A new attempt, by the same method or another. */
function RetryDialog({ gift, state, onClose }: RetryDialogProps): ReactElement {
  const { phone, network } = readGivingDefaults();
  const firstDraft = {
    // After a card, or from a link, the number is the one that the give form would have.
    ...(gift.method?.kind === 'mobile_money' ? draftOfMethod(gift.method) : { phone, network }),
    kind: state.gift?.method.kind ?? 'mobile_money',
  };
  async function pay(method: GiftMethod): Promise<undefined> {
    // No saved card is offered here, so none can be chosen.
    await tryAgain(gift.key, state.attempt, method as MethodInput);
    onClose();
  }
  return (
    <PayDialog
      payment={state}
      savedMethods={[]}
      firstDraft={firstDraft}
      onPay={pay}
      onClose={onClose}
    />
  );
}

async function sendCode(
  gift: OutboxGift,
  reference: string,
  otp: string,
): Promise<Result<GiftState>> {
  const result = await callApi(
    { call: submitGiftCode, params: { reference }, body: { ...giverProofOf(gift), otp } },
    { owner: gift.owner },
  );
  if ('data' in result) await storeGiftState(gift.key, result.data);
  return result;
}

export function PaymentActions({
  gift,
  stage,
  state,
}: {
  gift: OutboxGift;
  stage: Stage;
  state: GiftState;
}): ReactElement | null {
  const { t } = useTranslation();
  const reportWrite = useReportStorageFailure();
  const [choosing, setChoosing] = useState(false);
  if (!isOwnGift(gift)) return state.next_step && <LinkNeeded reference={state.reference} />;
  const { key } = gift;
  const canRetry = stage === 'failed' && state.next_step === 'try_again';
  const overflow =
    stage === 'waiting' &&
    state.reason === 'gateway_busy' &&
    state.gift?.method.kind === 'mobile_money';
  // Leaving a checkout page needs the dialog's warning.
  const retry = (): void =>
    state.checkout_open ? setChoosing(true) : reportWrite(tryAgain(key, state.attempt));
  const canChoose = canRetry || ['saved', 'waiting', 'checkout'].includes(stage);
  return (
    <>
      {stage === 'waiting' && (
        <Button look="main" onClick={() => reportWrite(payNow(key))}>
          {t('gift.pay_now')}
        </Button>
      )}
      {overflow && !state.checkout_open && (
        <Button onClick={() => reportWrite(tryAgain(key, state.attempt, { kind: 'card' }))}>
          {t('gift.use_checkout')}
        </Button>
      )}
      <PaymentSteps
        stage={stage}
        payment={state}
        method={state.gift?.method}
        codeForm={
          <CodeForm
            send={(otp) => sendCode(gift, state.reference, otp)}
            instruction={state.prompt_text}
          />
        }
      />
      {canRetry && (
        <Button look="main" icon={RefreshCw} onClick={retry}>
          {t('shell.try_again')}
        </Button>
      )}
      {canChoose && <Button onClick={() => setChoosing(true)}>{t('gift.another_way')}</Button>}
      {canChoose && choosing && (
        <RetryDialog gift={gift} state={state} onClose={() => setChoosing(false)} />
      )}
    </>
  );
}
