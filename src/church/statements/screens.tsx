import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/gates/gate-pages.tsx';

export function StatementScreens(): ReactElement {
  return (
    <Routes>
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
