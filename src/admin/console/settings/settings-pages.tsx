import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Outlet } from 'react-router-dom';
import { setBrandLogo } from '#common/console/api/admin-settings.ts';
import { api } from '#src/lib/api.ts';
import { toFormData } from '#src/lib/files.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useInstallation } from '#src/lib/use-installation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { LogoField } from '#src/staff/logo-field.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { TabbedPage } from '#src/staff/section-tabs.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { GroupPanel } from './group-panel.tsx';
import { Providers } from './providers.tsx';

function BrandPanel(): ReactElement {
  const { logo_url: logo = null } = useInstallation();
  const prefetch = api.usePrefetch('installation', { force: true });
  const reload = (): void => void prefetch(undefined);
  const saved = useSaved(reload);
  const change = (file?: File): Promise<Failure | undefined> =>
    runMutation({ call: setBrandLogo, body: { remove_logo: !file } }, saved, {
      form: file && toFormData({}, 'logo', [file]),
    });
  return (
    <GroupPanel group="branding" onSaved={reload}>
      {useCan()('Setting:CanUpdate', 'branding') && (
        <LogoField url={logo?.replace('small', 'medium') ?? null} onChange={change} />
      )}
    </GroupPanel>
  );
}

export function SettingsFrame(): ReactElement {
  const { t } = useTranslation();
  return (
    <TabbedPage
      title={t('console.menu.settings')}
      tabs={[
        { to: '/admin/settings', label: t('setup.general') },
        { to: '/admin/settings/security', label: t('setup.security') },
        { to: '/admin/settings/providers', label: t('setup.providers') },
      ]}
    >
      <Outlet />
    </TabbedPage>
  );
}

const COLUMNS = 'grid max-w-5xl grid-cols-1 items-start gap-4 md:grid-cols-2';

export function GeneralSettings(): ReactElement {
  return (
    <div className={COLUMNS}>
      <div className="flex flex-col gap-4">
        <GroupPanel group="general_settings" />
        <BrandPanel />
      </div>
      <GroupPanel group="fees" />
    </div>
  );
}

export function SecuritySettings(): ReactElement {
  return (
    <div className={COLUMNS}>
      <GroupPanel group="security_settings" />
      <GroupPanel group="password_complexity_settings" />
    </div>
  );
}

export function ProviderSettings(): ReactElement {
  return <Providers className={COLUMNS} />;
}
