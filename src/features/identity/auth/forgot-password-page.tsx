import { CircleAlert, Info } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useNavigate } from 'react-router-dom';
import { requestPasswordReset } from '#common/identity/api/auth.ts';
import { parsePhone } from '#common/platform/phone.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Form } from '#src/components/form.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { usernameProblem, USERNAME_INPUT } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { BackToSignIn, CodeStep, keepOnOneLine } from './code-step.tsx';
import { continueReset } from './continue-reset.ts';
import { saveStep, useStep } from './step-token.ts';

export function ForgotPasswordPage(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  // This entry of the history says that it asked for a code, so a reload goes on and a new visit starts afresh.
  const arrival: unknown = useLocation().state;
  const [sent, setSent] = useStep('passwordResetToken');
  const send = (body: { username: string }): Promise<Failure | undefined> =>
    runMutation(
      { call: requestPasswordReset, body },
      async ({ password_reset_token: token, sent_to }) => {
        await saveStep('passwordResetToken', token, { ...body, sent_to });
        setSent({ ...body, token, sent_to });
        await navigate('.', { replace: true, state: 'sent' });
      },
    );
  const form = useForm(
    { username: '' },
    { check: ({ username }) => ({ username: usernameProblem(t, username) }), send },
  );
  return (
    <Page title={t('auth.reset')}>
      {sent?.username && arrival === 'sent' ? (
        <>
          <CodeStep
            text={t('auth.reset_sent', { to: keepOnOneLine(sent.sent_to) })}
            sentTo={sent.sent_to}
            onCode={(code) => continueReset(navigate, sent.token, code)}
            onResend={() => send({ username: sent.username ?? '' })}
          />
          <ButtonLink to="." replace look="quiet">
            {t('auth.reset_another_way')}
          </ButtonLink>
        </>
      ) : (
        <Form {...form.frame} action={t('auth.send_code')}>
          {arrival === 'expired' && (
            <Notice tone="bad" icon={CircleAlert}>
              {t('auth.reset_expired')}
            </Notice>
          )}
          <TextField
            {...form.field('username')}
            {...USERNAME_INPUT}
            label={t('auth.username')}
            hint={t('auth.reset_hint')}
          />
          {parsePhone(form.values.username) && (
            <Notice tone="neutral" icon={Info}>
              {t('auth.reset_by_sms')}
            </Notice>
          )}
        </Form>
      )}
      <BackToSignIn />
    </Page>
  );
}
