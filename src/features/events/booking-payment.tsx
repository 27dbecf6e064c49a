import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { payBooking, submitBookingCode, type ShownBooking } from '#common/events/api/bookings.ts';
import type { GiftMethod } from '#common/giving/api/giving.ts';
import type { PaymentState } from '#common/payments/api/payments.ts';
import { Button } from '#src/components/button.tsx';
import { CodeForm } from '#src/features/payments/code-form.tsx';
import { PayDialog } from '#src/features/payments/pay-dialog.tsx';
import { pendingStage } from '#src/features/payments/payment-stage.ts';
import { PaymentSteps } from '#src/features/payments/payment-steps.tsx';
import { useMemberPayOptions } from '#src/features/payments/use-pay-choice.tsx';
import type { Result } from '#src/lib/api.ts';
import { sendMutation, runMutation } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';

export function openCheckout({ payment }: ShownBooking): void {
  if (payment?.authorization_url) location.assign(payment.authorization_url);
}

type Paying = ShownBooking & { payment: NonNullable<ShownBooking['payment']> };

/** Only the first attempt that is still resting can be started as it is. Anything else is a new one. */
function PayBookingDialog({
  booking: { _id: id, payment },
  onClose,
}: {
  booking: Paying;
  onClose: () => void;
}): ReactElement {
  const [attempt] = useState(payment.attempt + Number(payment.next_step !== 'start_payment'));
  const pay = (method: GiftMethod): Promise<Failure | undefined> =>
    runMutation({ call: payBooking, params: { id }, body: { attempt, method } }, (booking) => {
      onClose();
      openCheckout(booking);
    });
  return <PayDialog {...useMemberPayOptions()} payment={payment} onPay={pay} onClose={onClose} />;
}

/** What a member can do about an unpaid booking. While a prompt may be live, nothing here starts another. */
export function BookingPayment({ booking }: { booking: Paying }): ReactElement {
  const { t } = useTranslation();
  const [choosing, setChoosing] = useState(false);
  const { _id: id, payment, status } = booking;
  const { next_step: step, authorization_url: url } = payment;
  async function sendCode(otp: string): Promise<Result<PaymentState | null>> {
    const result = await sendMutation(
      { call: submitBookingCode, params: { id }, body: { otp } },
      { invalidates: 'always' },
    );
    return 'data' in result ? { data: result.data.payment } : result;
  }
  const canOpen = step === 'open_checkout' && status === 'held' && url !== undefined;
  const canPayAgain =
    step === 'open_checkout' ||
    step === 'try_again' ||
    (step === 'start_payment' && !payment.automatic);
  return (
    <div className="flex flex-col gap-2 empty:hidden">
      <PaymentSteps
        stage={pendingStage(step)}
        payment={{ ...payment, authorization_url: canOpen ? url : undefined }}
        method={payment.method}
        codeForm={<CodeForm send={sendCode} instruction={payment.prompt_text} />}
      />
      {canPayAgain && (
        <Button look={canOpen ? 'plain' : 'main'} onClick={() => setChoosing(true)}>
          {t(
            canOpen
              ? 'gift.another_way'
              : step === 'start_payment'
                ? 'gift.pay_now'
                : 'shell.try_again',
          )}
        </Button>
      )}
      {choosing && <PayBookingDialog booking={booking} onClose={() => setChoosing(false)} />}
    </div>
  );
}
