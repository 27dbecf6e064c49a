import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { setBrandLogo } from '#common/console/api/admin-settings.ts';
import { api } from '#src/lib/api.ts';
import { toFormData } from '#src/lib/files.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useInstallation } from '#src/lib/use-installation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { LogoField } from '#src/staff/logo-field.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { useCan } from '#src/staff/use-can.ts';
import { GroupPanel } from './group-panel.tsx';

export function BrandPanel(): ReactElement {
  const { t } = useTranslation();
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
