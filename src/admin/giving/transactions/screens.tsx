import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { GiftDetails } from '#src/staff/giving/gift-details.tsx';
import { GiftList } from '#src/staff/giving/gift-list.tsx';
import { MoneyPage } from './money-page.tsx';

export function TransactionsScreens(): ReactElement {
  const { t } = useTranslation();
  return (
    <Routes>
      <Route
        index
        element={
          <MoneyPage title={t('console.menu.transactions')}>
            <GiftList emptyText={t('books.no_gifts')} />
          </MoneyPage>
        }
      />
      <Route
        path=":giftId"
        element={
          <MoneyPage title={t('church.transaction')}>
            <GiftDetails />
          </MoneyPage>
        }
      />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
