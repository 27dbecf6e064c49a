import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Outlet } from 'react-router-dom';
import { ChurchPage } from '#src/church/church-page.tsx';
import { useChurch } from '#src/church/church-scope.tsx';
import { formatCount } from '#src/staff/format.ts';
import { SectionTabs } from '#src/staff/section-tabs.tsx';
import { useRollSummary, useWalletQuestions } from './roll-queries.ts';

function counted(label: string, total: number | undefined): string {
  return total ? `${label} (${formatCount(total)})` : label;
}

function RollTabs(): ReactElement {
  const { t } = useTranslation();
  const { church, pathTo } = useChurch();
  const waiting = useRollSummary().data?.accounts_waiting;
  const wallets = useWalletQuestions({ limit: 1 }).data?.total;
  return (
    <SectionTabs
      label={t('home.church.menu.roll')}
      tabs={[
        { to: pathTo('/roll'), label: t('roll.tab.roll') },
        { to: pathTo('/roll/households'), label: t('roll.tab.households') },
        { to: pathTo('/roll/groups'), label: t('importer.column.groups') },
        church.permissions.view_givers && {
          to: pathTo('/roll/wallets'),
          label: counted(t('roll.tab.wallets'), wallets),
        },
        { to: pathTo('/roll/accounts'), label: counted(t('roll.tab.accounts'), waiting) },
        { to: pathTo('/roll/duplicates'), label: t('roll.tab.duplicates') },
        { to: pathTo('/roll/import'), label: t('importer.import') },
      ]}
    />
  );
}

export function RollFrame(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChurchPage title={t('home.church.menu.roll')} needs="manage_roll">
      <RollTabs />
      <Outlet />
    </ChurchPage>
  );
}
