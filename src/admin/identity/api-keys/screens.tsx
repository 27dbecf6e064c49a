import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes } from 'react-router-dom';
import { Page } from '#src/components/page.tsx';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { SectionTabs } from '#src/staff/section-tabs.tsx';
import { ApiDocs } from './api-docs.tsx';
import { KeyList } from './key-list.tsx';

function Tab({ children }: { children: ReactNode }): ReactElement {
  const { t } = useTranslation();
  const title = t('console.menu.api_keys');
  const tabs = [
    { to: '/admin/api-keys', label: t('access.keys.tab') },
    { to: '/admin/api-keys/docs', label: t('access.docs.tab') },
  ];
  return (
    <Page title={title} wide>
      <SectionTabs label={title} tabs={tabs} />
      {children}
    </Page>
  );
}

export function ApiKeysScreens(): ReactElement {
  return (
    <Routes>
      <Route
        index
        element={
          <Tab>
            <KeyList />
          </Tab>
        }
      />
      <Route
        path="docs"
        element={
          <Tab>
            <ApiDocs />
          </Tab>
        }
      />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
