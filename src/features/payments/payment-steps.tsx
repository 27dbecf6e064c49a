import { ExternalLink } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { PaymentState } from '#common/payments/api/payments.ts';
import { buttonClass } from '#src/components/button.tsx';
import { useInstallation } from '#src/lib/use-installation.ts';
import type { ShownMethod } from './describe-method.ts';
import { NoPrompt } from './no-prompt.tsx';
import type { Stage } from './payment-stage.ts';

function SandboxLink({ method }: { method: ShownMethod | undefined }): ReactElement | null {
  const { t } = useTranslation();
  const sandboxUrl = useInstallation().sandbox_url;
  if (sandboxUrl === null) return null;
  const ending = method?.phone_masked?.slice(-4) ?? '';
  return (
    <a
      href={`${sandboxUrl}/phone?number=${ending}`}
      target="_blank"
      rel="noreferrer"
      className={buttonClass('plain')}
    >
      <ExternalLink className="size-5 shrink-0" />
      {t('gift.sandbox_phone')}
    </a>
  );
}

interface PaymentStepsProps {
  stage: Stage;
  payment: Pick<PaymentState, 'authorization_url'>;
  method: ShownMethod | undefined;
  /** Shown when the network asks for a code. */
  codeForm: ReactNode;
}

/** What the gateway asks of whoever pays, for a gift or a booking: a code, an approval, or its checkout page. */
export function PaymentSteps({
  stage,
  payment,
  method,
  codeForm,
}: PaymentStepsProps): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      {stage === 'code' && codeForm}
      {stage === 'approve' && <NoPrompt network={method?.network} />}
      {(stage === 'code' || stage === 'approve') && <SandboxLink method={method} />}
      {stage === 'checkout' && payment.authorization_url && (
        <a href={payment.authorization_url} className={buttonClass('main')}>
          {t('gift.open_checkout')}
        </a>
      )}
    </>
  );
}
