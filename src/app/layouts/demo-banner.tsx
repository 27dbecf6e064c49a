import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useInstallation } from '#src/lib/use-installation.ts';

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
