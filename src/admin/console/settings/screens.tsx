import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes } from 'react-router-dom';
import { Page } from '#src/components/page.tsx';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { SectionTabs } from '#src/staff/section-tabs.tsx';
import { BrandPanel } from './brand-panel.tsx';
import { GroupPanel } from './group-panel.tsx';
import { Providers } from './providers.tsx';

function Part({ children }: { children: ReactNode }): ReactElement {
  const { t } = useTranslation();
  const title = t('console.menu.settings');
  return (
    <Page title={title} wide>
      <SectionTabs
        label={title}
        tabs={[
          { to: '/admin/settings', label: t('setup.general') },
          { to: '/admin/settings/security', label: t('setup.security') },
          { to: '/admin/settings/providers', label: t('setup.providers') },
        ]}
      />
      {children}
    </Page>
  );
}

const COLUMNS = 'grid max-w-5xl grid-cols-1 items-start gap-4 md:grid-cols-2';

export function SettingsScreens(): ReactElement {
  return (
    <Routes>
      <Route
        index
        element={
          <Part key="general">
            <div className={COLUMNS}>
              <div className="flex flex-col gap-4">
                <GroupPanel group="general_settings" />
                <BrandPanel />
              </div>
              <GroupPanel group="fees" />
            </div>
          </Part>
        }
      />
      <Route
        path="security"
        element={
          <Part key="security">
            <div className={COLUMNS}>
              <GroupPanel group="security_settings" />
              <GroupPanel group="password_complexity_settings" />
            </div>
          </Part>
        }
      />
      <Route
        path="providers"
        element={
          <Part key="providers">
            <Providers className={COLUMNS} />
          </Part>
        }
      />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
