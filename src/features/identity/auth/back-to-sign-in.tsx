import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { Button } from '#src/components/button.tsx';
import { clearSteps } from './step-token.ts';

/** Gives up a step, so that the next person on the phone cannot finish it. */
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
