import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes } from 'react-router-dom';
import { MoneyPage } from '#src/admin/giving/transactions/money-page.tsx';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { DisputeList } from '#src/staff/giving/dispute-list.tsx';
import { SectionTabs } from '#src/staff/section-tabs.tsx';
import { FlagList } from './flag-list.tsx';

function Part({ text, children }: { text: string; children: ReactNode }): ReactElement {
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
      <p className="max-w-3xl text-sm text-soft">{text}</p>
      {children}
    </MoneyPage>
  );
}

export function FlaggedScreens(): ReactElement {
  const { t } = useTranslation();
  return (
    <Routes>
      <Route
        index
        element={
          <Part text={t('books.flagged_text')}>
            <FlagList />
          </Part>
        }
      />
      <Route
        path="disputes"
        element={
          <Part text={t('books.disputes_text')}>
            <DisputeList />
          </Part>
        }
      />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
