import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { Button } from '#src/components/button.tsx';
import { Form } from '#src/components/form.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { useReportFailure } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useInstallation } from '#src/lib/use-installation.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { clearSteps } from './step-token.ts';

interface CodeStepProps {
  text: string;
  /** Where it was sent, masked, if it was. */
  sentTo?: string;
  /** A recovery code has letters, so it needs the whole keyboard. */
  recovery?: boolean;
  onCode: (code: string) => Promise<Failure | undefined>;
  onResend?: () => Promise<Failure | undefined>;
}

export const CODE_INPUT = {
  autoComplete: 'one-time-code',
  autoCapitalize: 'characters',
  maxLength: 20,
  className: 'min-h-14 text-center text-2xl! font-bold tracking-widest tabular-nums',
};

export function DemoCodeLink({ sentTo }: Pick<CodeStepProps, 'sentTo'>): ReactElement | null {
  const { t } = useTranslation();
  const sandboxUrl = useInstallation().sandbox_url;
  if (sandboxUrl === null || sentTo === undefined) return null;
  return (
    <a
      href={`${sandboxUrl}/${sentTo.includes('@') ? 'inbox' : 'phone'}`}
      target="_blank"
      rel="noreferrer"
      className="p-3 text-center text-sm text-soft underline"
    >
      {t('auth.demo_code')}
    </a>
  );
}

export function CodeStep({
  text,
  sentTo,
  recovery = false,
  onCode,
  onResend,
}: CodeStepProps): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const form = useForm(
    { code: '' },
    { check: ({ code }) => ({ code: requiredProblem(t, code) }), send: ({ code }) => onCode(code) },
  );
  return (
    <>
      <p className="text-soft">{text}</p>
      <Form {...form.frame} action={t('auth.continue')}>
        <TextField
          {...form.field('code')}
          label={t(recovery ? 'mfa.recovery_code' : 'gift.code')}
          inputMode={recovery ? 'text' : 'numeric'}
          {...CODE_INPUT}
        />
      </Form>
      {onResend && (
        <Button look="quiet" onClick={() => report(onResend(), t('auth.resent'))}>
          {t('auth.resend')}
        </Button>
      )}
      <DemoCodeLink sentTo={sentTo} />
    </>
  );
}

/** Keeps a masked number such as `055 ••• 987` on one line of a sentence. */
export function keepOnOneLine(masked = ''): string {
  return masked.replaceAll(' ', '\u00A0');
}

/** Abandons a sign-in step, so that the next person on the phone cannot finish it. */
export function BackToSignIn(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  return (
    <Button
      look="quiet"
      onClick={() => void clearSteps().finally(() => void navigate('/auth/login'))}
    >
      {t('auth.back_to_sign_in')}
    </Button>
  );
}
