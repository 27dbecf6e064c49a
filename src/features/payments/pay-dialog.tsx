import { TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { GiftMethod } from '#common/giving/api/giving.ts';
import type { PaymentState } from '#common/payments/api/payments.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Dialog } from '#src/components/dialog.tsx';
import { Form } from '#src/components/form.tsx';
import { Notice } from '#src/components/notice.tsx';
import { useForm } from '#src/lib/use-form.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { usePayChoice, type PayOptions } from './use-pay-choice.tsx';

interface PayDialogProps extends PayOptions {
  payment: Pick<PaymentState, 'total_minor' | 'currency' | 'checkout_open'>;
  onPay: (method: GiftMethod) => Promise<Failure | undefined>;
  onClose: () => void;
}

/** Asks how a gift or a booking is to be paid, for its next attempt. */
export function PayDialog({ payment, onPay, onClose, ...options }: PayDialogProps): ReactElement {
  const { t } = useTranslation();
  const [submitted, setSubmitted] = useState(false);
  const { method, fields } = usePayChoice(options, payment.currency, submitted);
  const { frame } = useForm(
    {},
    {
      async send() {
        setSubmitted(true);
        return method && onPay(method);
      },
    },
  );
  const amount = formatMoney(payment.total_minor, payment.currency);
  return (
    <Dialog title={t('gift.how_to_pay')} dismiss="back" onClose={onClose}>
      <Form {...frame} action={t('gift.pay_amount', { amount })}>
        {payment.checkout_open && (
          <Notice tone="waiting" icon={TriangleAlert}>
            {t('gift.checkout_warning')}
          </Notice>
        )}
        {fields}
      </Form>
    </Dialog>
  );
}
