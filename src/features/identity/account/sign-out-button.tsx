import { LogOut } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#src/components/button.tsx';
import { signOut } from '../auth/sign-out.ts';

export function SignOutButton(): ReactElement {
  const { t } = useTranslation();
  return (
    <Button icon={LogOut} onClick={signOut}>
      {t('auth.sign_out')}
    </Button>
  );
}
