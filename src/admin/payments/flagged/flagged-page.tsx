import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MoneyPage } from '#src/admin/giving/transactions/money-page.tsx';
import { DisputeList } from '#src/staff/giving/dispute-list.tsx';
import { SectionTabs } from '#src/staff/section-tabs.tsx';
import { FlagList } from './flag-list.tsx';

export function FlaggedPage({ tab }: { tab: 'flagged' | 'disputes' }): ReactElement {
  const { t } = useTranslation();
  const title = t('console.menu.flagged');
  return (
    <MoneyPage title={title}>
      <SectionTabs
        label={title}
        tabs={[
          { to: '/admin/flagged', label: t('books.payments') },
          { to: '/admin/flagged/disputes', label: t('home.church.menu.disputes') },
        ]}
      />
      <p className="max-w-3xl text-sm text-soft">{t(`books.${tab}_text`)}</p>
      {tab === 'flagged' ? <FlagList /> : <DisputeList />}
    </MoneyPage>
  );
}
