import type { ComponentProps, ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { CheckField } from '#src/components/check-field.tsx';
import { useRegistrationSettings } from './auth-api.ts';

/** Whoever installs the app has a phone of their own. */
export function keepSignedInByDefault(): boolean {
  return matchMedia('(display-mode: standalone)').matches;
}

export function KeepSignedInField(
  field: Omit<ComponentProps<typeof CheckField>, 'label'>,
): ReactElement | null {
  const { t } = useTranslation();
  const settings = useRegistrationSettings().data;
  if (settings?.security_settings.allow_keep_signed_in === false) return null;
  return <CheckField {...field} label={t('auth.keep_signed_in')} />;
}
