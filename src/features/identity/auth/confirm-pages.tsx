import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useNavigate } from 'react-router-dom';
import { requestPhoneVerification } from '#common/identity/api/profile.ts';
import { maskCodePhone } from '#common/platform/masks.ts';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Page } from '#src/components/page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { changeUser } from '#src/lib/use-session.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/current-session.ts';
import { ContactDialog } from '../account/contact-dialog.tsx';
import { BackToSignIn, keepOnOneLine } from './code-step.tsx';
import { ConfirmStep, resend, stepOf } from './confirm-step.tsx';
import { goToConfirmation } from './sign-in.ts';
import { signInNotice, signOut } from './sign-out.ts';
import { clearSteps, saveStep, useStep } from './step-token.ts';

const SUCCESS = '/auth/register/success';

function ExitLinks(): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      <ButtonLink to="/auth/register" state="mistyped" look="quiet">
        {t('auth.mistyped')}
      </ButtonLink>
      <BackToSignIn />
    </>
  );
}

export function ConfirmEmailPage(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const report = useReportFailure();
  const [step, setStep] = useStep('confirmAccountToken');
  if (session.get()) return <Navigate to={SUCCESS} replace />;
  if (step === null) return <Navigate to="/auth/login" replace />;
  if (!step) return <Skeleton />;
  return (
    <Page title={t('auth.confirm_email')}>
      <ConfirmStep
        channel="email"
        step={step}
        onResent={setStep}
        onConfirmed={() => undefined}
        onDead={() => {
          signInNotice.set('step_ended');
          setStep(null);
        }}
      />
      {step.hasPhone && (
        <Button
          onClick={() =>
            report(resend(step.token, 'sms', (sent) => goToConfirmation(navigate, sent)))
          }
        >
          {t('auth.by_sms_instead')}
        </Button>
      )}
      <ExitLinks />
    </Page>
  );
}

/** For a new account that gave only a number, and for a signed-in user whose number is not confirmed. */
export function VerifyPhonePage(): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const user = useSignal(session)?.user;
  const [step, setStep] = useStep('confirmPhoneToken');
  const [changing, setChanging] = useState(false);
  if (user?.meta.phone_verified) return <Navigate to={SUCCESS} replace />;
  if (step === undefined) return <Skeleton />;
  if (!step && !user) return <Navigate to="/auth/login" replace />;

  // The dialog would otherwise ask for the code that went to the old number.
  const changeNumber = (): void =>
    void clearSteps().finally(() => {
      setStep(null);
      setChanging(true);
    });
  const sendCode = (): void =>
    report(
      runMutation({ call: requestPhoneVerification, body: {} }, async (sent) => {
        await saveStep('confirmPhoneToken', stepOf(sent).token, sent);
        setStep(stepOf(sent));
      }),
    );
  return (
    <Page title={t('auth.confirm_phone')}>
      {step && (
        <ConfirmStep
          channel="sms"
          onDead={() => {
            if (!user) signInNotice.set('step_ended');
            setStep(null);
          }}
          step={step}
          onConfirmed={() => user && changeUser({ meta: { ...user.meta, phone_verified: true } })}
        />
      )}
      {!step && user?.phone && (
        <>
          <p className="text-soft">
            {t('auth.will_send', { to: keepOnOneLine(maskCodePhone(user.phone)) })}
          </p>
          <Button look="main" onClick={sendCode}>
            {t('auth.send_code')}
          </Button>
        </>
      )}
      {!user && <ExitLinks />}
      {user && (
        <>
          {!step && !user.phone && <p className="text-soft">{t('auth.phone_needed')}</p>}
          <Button look={step || user.phone ? 'plain' : 'main'} onClick={changeNumber}>
            {t(step || user.phone ? 'auth.other_number' : 'auth.add_number')}
          </Button>
          {changing && (
            <ContactDialog user={user} which="phone" onClose={() => setChanging(false)} />
          )}
          <Button look="quiet" onClick={signOut}>
            {t('auth.sign_out')}
          </Button>
        </>
      )}
    </Page>
  );
}
