import { CircleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useLocation, useNavigate } from 'react-router-dom';
import type { requestPasswordReset } from '#common/api/auth.ts';
import { buttonClass } from '#src/components/button.tsx';
import { Form } from '#src/components/form.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { attempt } from '#src/lib/attempt.ts';
import { useForm } from '#src/lib/use-form.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { badUsername, USERNAME_INPUT } from './check-fields.ts';
import { CodeStep } from './code-step.tsx';
import { continueReset } from './continue-reset.ts';

export function ForgotPasswordPage(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const expired = useLocation().state === 'expired';
  const [sent, setSent] = useState<{ password_reset_token: string; sent_to: string }>();
  const send = (body: { username: string }): Promise<Failure | undefined> =>
    attempt<typeof requestPasswordReset>(
      { method: 'POST', path: 'auth/member/request-password-reset', body },
      setSent,
    );
  const form = useForm(
    { username: '' },
    { check: ({ username }) => ({ username: badUsername(t, username) }), send },
  );
  return (
    <Page title={t('auth.reset')}>
      {sent ? (
        <CodeStep
          text={t('auth.reset_sent', { to: sent.sent_to })}
          sentTo={sent.sent_to}
          onCode={(code) => continueReset(navigate, sent.password_reset_token, code)}
          onResend={() => send(form.values)}
        />
      ) : (
        <Form {...form.frame} action={t('auth.send_code')}>
          {expired && (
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
        </Form>
      )}
      <Link to="/auth/login" className={buttonClass('quiet')}>
        {t('auth.back_to_sign_in')}
      </Link>
    </Page>
  );
}
