import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useInstallation } from '#src/lib/use-installation.ts';

export function Brand(): ReactElement {
  const { name, logo_url: logo } = useInstallation();
  return (
    <span className="flex min-w-0 items-center gap-2 text-lg font-bold tracking-tight">
      {logo && <link rel="icon" href={logo} />}
      <img src={logo ?? '/icon.svg'} alt="" className="size-7 rounded-md" />
      <span className="truncate">{name}</span>
    </span>
  );
}

export function DemoBanner(): ReactElement | null {
  const { t } = useTranslation();
  if (!useInstallation().demo) return null;
  return (
    <aside
      aria-label={t('shell.demo')}
      className="bg-warn-wash px-3 py-1 text-center text-xs font-medium text-warn"
    >
      {t('shell.demo')}
    </aside>
  );
}
