import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { TypesPage } from './types-page.tsx';

export function OfferingTypesScreens(): ReactElement {
  return (
    <Routes>
      <Route index element={<TypesPage key="admins" madeBy="admins" />} />
      <Route path="own" element={<TypesPage key="churches" madeBy="churches" />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
