import { useEffect, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useNavigate } from 'react-router-dom';
import { activateMfa } from '#common/identity/api/mfa.ts';
import { buttonClass, ButtonLink } from '#src/components/button.tsx';
import { Page } from '#src/components/page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { readReturnPath } from '../auth/return-path.ts';
import { saveStep, useStep } from '../auth/step-token.ts';
import { RecoveryCodes } from './recovery-codes.tsx';
import { SecondStep } from './second-step.tsx';

function AuthenticatorKey({ url, secret }: { url: string; secret: string }): ReactElement {
  const { t } = useTranslation();
  const [picture, setPicture] = useState<string>();
  useEffect(() => {
    // Without the picture, the key and the link still work.
    import('qr')
      .then(({ encodeQR }) => encodeQR(url, 'data-url', { border: 2, scale: 6 }))
      .then(setPicture, () => undefined);
  }, [url]);
  return (
    <div className="card flex flex-col gap-3 p-4 text-center">
      <p className="text-sm text-soft">{t('mfa.scan')}</p>
      {picture && <img src={picture} alt={t('mfa.qr')} className="mx-auto size-48 rounded-xl" />}
      <code className="select-all">{secret.replace(/.{4}(?!$)/gu, '$& ')}</code>
      <a href={url} className={buttonClass('plain')}>
        {t('mfa.open_app')}
      </a>
    </div>
  );
}

export function ActivationPage(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [step, setStep] = useStep('mfaAccessToken');
  if (step === null) return <Navigate to="/security/mfa" replace />;
  if (!step) return <Skeleton />;

  const { token: bearer, mfa_method, otpauth_url: url, secret } = step;
  if (step.codes) {
    return (
      <Page title={t('mfa.codes')}>
        <RecoveryCodes
          codes={step.codes}
          bearer={bearer}
          onDone={() => navigate(readReturnPath() ?? '/security/mfa', { replace: true })}
        />
        <ButtonLink to="/security/mfa" replace look="quiet">
          {t('mfa.start_again')}
        </ButtonLink>
      </Page>
    );
  }
  const method = mfa_method === 'sms' || mfa_method === 'email' ? mfa_method : 'app';
  const proved = async ({ recovery_codes: codes }: { recovery_codes: string[] }): Promise<void> => {
    await saveStep('mfaAccessToken', bearer, { codes });
    setStep({ ...step, codes });
  };
  return (
    <Page title={t(`mfa.method.${method}`)}>
      {url && secret && <AuthenticatorKey url={url} secret={secret} />}
      <SecondStep
        step={step}
        enrolling
        onCode={(code) =>
          runMutation({ call: activateMfa, body: { code, until_kept: true } }, proved, { bearer })
        }
      />
    </Page>
  );
}
