import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes } from 'react-router-dom';
import { MoneyPage } from '#src/admin/giving/transactions/money-page.tsx';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { SettlementDetails } from '#src/staff/giving/settlement-details.tsx';
import { SettlementList } from '#src/staff/giving/settlement-list.tsx';
import { ReviewButton } from './review-button.tsx';

export function SettlementsScreens(): ReactElement {
  const { t } = useTranslation();
  return (
    <Routes>
      <Route
        index
        element={
          <MoneyPage title={t('console.menu.settlements')}>
            <SettlementList emptyText={t('books.no_settlements')} />
          </MoneyPage>
        }
      />
      <Route
        path=":settlementId"
        element={
          <MoneyPage title={t('church.settlement')}>
            <SettlementDetails
              explain={(flag) => t(`books.flag_text.${flag}`)}
              action={(settlement) => <ReviewButton settlement={settlement} />}
            />
          </MoneyPage>
        }
      />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
