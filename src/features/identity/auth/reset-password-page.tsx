import { TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { Navigate, useNavigate } from 'react-router-dom';
import { resetPassword, type ResetAllowed } from '#common/identity/api/auth.ts';
import type { PasswordRules } from '#common/identity/passwords.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Form } from '#src/components/form.tsx';
import { LoadFailure } from '#src/components/load-failure.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { isWeak, PasswordField } from '#src/components/password-field.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { FactField } from '#src/features/members/fact-field.tsx';
import { showToast } from '#src/lib/feedback.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { useRegistrationSettings } from './auth-api.ts';
import { BackToSignIn } from './code-step.tsx';
import { continueReset } from './continue-reset.ts';
import { deviceSecret } from './sign-in.ts';
import { endSession } from './sign-out.ts';
import { clearSteps, useLinkToken, useStep } from './step-token.ts';

const EXPIRED = <Navigate to="/auth/forgot-password" state="expired" replace />;

function ResetWarning({
  cards,
  recurring_offerings: offerings,
  email,
}: NonNullable<ResetAllowed['removes']>): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      <Notice tone="waiting" icon={TriangleAlert}>
        {t(cards === 1 ? 'auth.reset_removes_card' : 'auth.reset_removes_cards', { cards })}{' '}
        {offerings > 0 &&
          t(offerings === 1 ? 'auth.reset_pauses_one' : 'auth.reset_pauses', { offerings })}{' '}
        {email !== null && t('auth.reset_keeps', { to: email })}
      </Notice>
      {email !== null && (
        <ButtonLink to="/auth/forgot-password">{t('auth.reset_by_email')}</ButtonLink>
      )}
    </>
  );
}

function NewPassword({ rules }: { rules: PasswordRules }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const dispatch = useDispatch();
  const [step, setStep] = useStep('passwordResetToken');
  const done = async (): Promise<void> => {
    await clearSteps();
    await endSession();
    dispatch(showToast(t('auth.password_set')));
    await navigate('/auth/login', { replace: true });
  };
  const form = useForm(
    { password: '', fact: '' },
    {
      check: ({ password, fact }) => ({
        fact: step?.asks_fact === true && requiredProblem(t, fact),
        password: isWeak(password, rules) && t('errors.weak_password'),
      }),
      async send({ password, fact }) {
        const failure = await runMutation(
          {
            call: resetPassword,
            body: { password, fact: fact.trim() || undefined, device_secret: deviceSecret() },
          },
          done,
          { bearer: step?.token ?? '-' },
        );
        if (failure?.code === 'invalid_token') setStep(null);
        return failure;
      },
    },
  );
  if (step === null) return EXPIRED;
  return (
    <Form {...form.frame} action={t('auth.save_password')}>
      {step?.removes && <ResetWarning {...step.removes} />}
      {step?.asks_fact && <FactField {...form.field('fact')} />}
      <PasswordField {...form.field('password')} label={t('auth.new_password')} rules={rules} />
    </Form>
  );
}

export function ResetPasswordPage(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const settings = useRegistrationSettings();
  const [failure, setFailure] = useState<Failure>();
  const checking = useLinkToken((token) => continueReset(navigate, token).then(setFailure));
  if (failure)
    return failure.kind === 'refused' ? (
      EXPIRED
    ) : (
      <LoadFailure failure={failure} onRetry={() => location.reload()} />
    );
  if (checking) return <Skeleton />;
  return (
    <Page title={t('auth.choose_password')}>
      <Loaded query={settings}>
        {(data) => <NewPassword rules={data.password_complexity_settings} />}
      </Loaded>
      <BackToSignIn />
    </Page>
  );
}
