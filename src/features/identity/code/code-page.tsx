import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router-dom';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Page } from '#src/components/page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { failureText } from '#src/lib/failure-text.ts';
import { offersCodes, useRegistrationSettings } from '../auth/auth-api.ts';
import { useStep, type Step } from '../auth/step-token.ts';
import { EnterCode } from './enter-code.tsx';
import { NumberForm } from './number-form.tsx';
import { useGiver, type Giver } from './receipt-gift.ts';
import { requestCode } from './request-code.ts';

const CODE_LIFE_MS = 10 * MINUTE_MS;

function isAwaited({ sentAt = 0 }: Step): boolean {
  return Date.now() - sentAt < CODE_LIFE_MS;
}

/** A code that is on its way is not asked for again, so that Back or a reload costs no SMS. */
function CodeSteps({ kept, giver }: { kept: Step | null; giver: Giver | null }): ReactElement {
  const { t } = useTranslation();
  const [step, setStep] = useState(() => (kept && isAwaited(kept) ? kept : null));
  const [sending, setSending] = useState(!step && giver?.phone !== undefined);
  const [problem, setProblem] = useState<string>();
  const asked = useRef(false);
  const sendToPayer = useEffectEvent(async () => {
    if (!sending || asked.current) return;
    asked.current = true;
    const failure = await requestCode(giver?.phone ?? '', setStep).catch(() => undefined);
    setProblem(failure && failureText(t, failure));
    setSending(false);
  });
  useEffect(() => void sendToPayer(), []);

  if (step)
    return (
      <EnterCode step={step} giver={giver} onResent={setStep} onOtherNumber={() => setStep(null)} />
    );
  if (sending) return <Skeleton />;
  return (
    <>
      <NumberForm phone={problem && giver?.phone} problem={problem} onSent={setStep} />
      <ButtonLink to="/auth/login" look="quiet">
        {t('auth.code.use_password')}
      </ButtonLink>
    </>
  );
}

export function CodePage(): ReactElement {
  const { t } = useTranslation();
  const settings = useRegistrationSettings();
  const giver = useGiver();
  const [kept] = useStep('signInCodeToken');
  if (settings.confirmed && !offersCodes(settings.data))
    return <Navigate to={giver === null ? '/auth/login' : '/auth/register'} replace />;
  return (
    <Page title={t(giver === null ? 'shell.sign_in' : 'gift.see_all')}>
      {kept === undefined || giver === undefined ? (
        <Skeleton />
      ) : (
        <CodeSteps kept={kept} giver={giver} />
      )}
    </Page>
  );
}
