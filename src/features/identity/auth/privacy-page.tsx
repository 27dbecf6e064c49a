import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '#src/components/page.tsx';

/** When this changes, raise PRIVACY_NOTICE_VERSION on the server, which records who accepted which. */
export function PrivacyNotice(): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      {(['kept', 'shared', 'rights'] as const).map((part) => (
        <p key={part}>{t(`auth.privacy.${part}`)}</p>
      ))}
    </>
  );
}

export function PrivacyPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <Page title={t('auth.privacy.title')}>
      <PrivacyNotice />
    </Page>
  );
}
