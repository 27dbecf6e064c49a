import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { StatementRunPage } from './run-page.tsx';
import { StatementsPage } from './statements-page.tsx';

export function StatementScreens(): ReactElement {
  return (
    <Routes>
      <Route index element={<StatementsPage />} />
      <Route path=":id" element={<StatementRunPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
