import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { SectionTabs } from '#src/staff/section-tabs.tsx';
import { useCan } from '#src/staff/use-can.ts';

export function MapTabs(): ReactElement | null {
  const { t } = useTranslation();
  if (!useCan()('Church:CanCreate')) return null;
  return (
    <SectionTabs
      label={t('console.menu.church_map')}
      tabs={[
        { to: '/admin/church-map', label: t('tree.tree') },
        { to: '/admin/church-map/import', label: t('tree.import') },
      ]}
    />
  );
}
