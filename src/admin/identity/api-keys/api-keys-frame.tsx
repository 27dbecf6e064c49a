import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Outlet } from 'react-router-dom';
import { TabbedPage } from '#src/staff/section-tabs.tsx';

export function ApiKeysFrame(): ReactElement {
  const { t } = useTranslation();
  const tabs = [
    { to: '/admin/api-keys', label: t('access.keys.tab') },
    { to: '/admin/api-keys/docs', label: t('access.docs.tab') },
  ];
  return (
    <TabbedPage title={t('console.menu.api_keys')} tabs={tabs}>
      <Outlet />
    </TabbedPage>
  );
}
