import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  confirmEmail,
  confirmPhone,
  resendConfirmation,
  type ConfirmationSent,
} from '#common/identity/api/auth.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { CodeStep, keepOnOneLine } from './code-step.tsx';
import { beginSession } from './sign-in.ts';
import { clearSteps, saveStep, type Step } from './step-token.ts';

export function resend(
  bearer: string,
  channel: 'email' | 'sms',
  then: (sent: ConfirmationSent) => unknown,
): Promise<Failure | undefined> {
  const call = { call: resendConfirmation, body: { channel } } as const;
  return runMutation(call, then, { bearer });
}

export function stepOf({
  confirm_account_token,
  confirm_phone_token,
  sent_to,
}: Partial<ConfirmationSent>): Step {
  return { token: confirm_account_token ?? confirm_phone_token ?? '', sent_to };
}

interface ConfirmStepProps {
  channel: 'email' | 'sms';
  step: Step;
  onResent?: (step: Step) => void;
  onConfirmed: () => unknown;
  /** The step has run out, or was finished elsewhere. */
  onDead: () => void;
}

/** Takes the code that confirms an address or a number. For a new account, that also signs in. */
export function ConfirmStep({
  channel,
  step,
  onResent,
  onConfirmed,
  onDead,
}: ConfirmStepProps): ReactElement {
  const { t } = useTranslation();
  const [token, setToken] = useState(step.token);
  const byMail = channel === 'email';
  const call = byMail ? confirmEmail : confirmPhone;
  const unlessDead = async (failure: Failure | undefined): Promise<Failure | undefined> => {
    if (failure?.code === 'invalid_token') await clearSteps().then(onDead);
    return failure;
  };
  return (
    <CodeStep
      text={t(byMail ? 'auth.sent_by_mail' : 'auth.sent_by_sms', {
        to: keepOnOneLine(step.sent_to),
      })}
      sentTo={step.sent_to}
      onCode={(code) =>
        runMutation(
          { call, body: { code } },
          async (answer) => {
            await ('access_token' in answer ? beginSession(answer) : clearSteps());
            await onConfirmed();
          },
          { bearer: token },
        ).then(unlessDead)
      }
      onResend={() =>
        resend(token, channel, (sent) => {
          const renewed = { ...step, ...stepOf(sent) };
          setToken(renewed.token);
          onResent?.(renewed);
          return saveStep(
            byMail ? 'confirmAccountToken' : 'confirmPhoneToken',
            renewed.token,
            renewed,
          );
        }).then(unlessDead)
      }
    />
  );
}
