import { useEffect, type ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { CountPage } from './count-page.tsx';
import { CountsPage } from './counts-page.tsx';
import { forgetOvertakenDrafts } from './drafts.ts';
import { EditCountPage } from './edit-page.tsx';

export function CountScreens(): ReactElement {
  useEffect(() => void forgetOvertakenDrafts().catch(() => undefined), []);
  return (
    <Routes>
      <Route index element={<CountsPage />} />
      <Route path=":countId" element={<CountPage />} />
      <Route path=":countId/edit" element={<EditCountPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
