import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useNavigate } from 'react-router-dom';
import { authenticateMfa, verifyMfaForReset } from '#common/identity/api/mfa.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Page } from '#src/components/page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { goToNewPassword } from '../auth/continue-reset.ts';
import { beginSession } from '../auth/sign-in.ts';
import { useStep, type StepName } from '../auth/step-token.ts';
import { SecondStep } from './second-step.tsx';

interface SecondStepPageProps {
  name: StepName;
  startedAt: string;
  onCode: (code: string, bearer: string) => Promise<Failure | undefined>;
}

function SecondStepPage({ name, startedAt, onCode }: SecondStepPageProps): ReactElement {
  const { t } = useTranslation();
  const [step] = useStep(name);
  if (step === null) return <Navigate to={startedAt} replace />;
  if (!step) return <Skeleton />;
  return (
    <Page title={t('mfa.second_step')}>
      <SecondStep step={step} onCode={(code) => onCode(code, step.token)} />
      <ButtonLink to={startedAt} look="quiet">
        {t('mfa.start_again')}
      </ButtonLink>
    </Page>
  );
}

export function SignInSecondStepPage(): ReactElement {
  return (
    <SecondStepPage
      name="mfaAccessToken"
      startedAt="/auth/login"
      onCode={(code, bearer) =>
        runMutation({ call: authenticateMfa, body: { code } }, beginSession, { bearer })
      }
    />
  );
}

export function ResetSecondStepPage(): ReactElement {
  const navigate = useNavigate();
  return (
    <SecondStepPage
      name="mfaPasswordResetToken"
      startedAt="/auth/forgot-password"
      onCode={(code, bearer) =>
        runMutation(
          { call: verifyMfaForReset, body: { code } },
          (answer) => goToNewPassword(navigate, answer),
          { bearer },
        )
      }
    />
  );
}
