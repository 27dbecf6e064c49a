import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { resendMfaCode } from '#common/identity/api/mfa.ts';
import { Button } from '#src/components/button.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { CodeStep, keepOnOneLine } from '../auth/code-step.tsx';
import type { Step } from '../auth/step-token.ts';

interface SecondStepProps {
  step: Step;
  /** There are no recovery codes before MFA is on. */
  enrolling?: boolean;
  onCode: (code: string) => Promise<Failure | undefined>;
}

export function SecondStep({ step, enrolling = false, onCode }: SecondStepProps): ReactElement {
  const { t } = useTranslation();
  const { token: bearer, mfa_method: method = 'app', sent_to: to } = step;
  const [recovering, setRecovering] = useState(false);
  const recovery = recovering || method === 'recovery';
  const resend = (): Promise<Failure | undefined> =>
    runMutation({ call: resendMfaCode }, () => undefined, { bearer });
  return (
    <>
      <CodeStep
        key={String(recovery)}
        text={
          recovering ? t('mfa.recovery_text') : t(`mfa.ask.${method}`, { to: keepOnOneLine(to) })
        }
        sentTo={to}
        recovery={recovery}
        onCode={onCode}
        onResend={to === undefined || recovery ? undefined : resend}
      />
      {!enrolling && method !== 'recovery' && (
        <Button look="quiet" onClick={() => setRecovering(!recovering)}>
          {t(recovering ? 'shell.back' : 'mfa.use_recovery')}
        </Button>
      )}
    </>
  );
}
