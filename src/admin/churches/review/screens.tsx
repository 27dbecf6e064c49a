import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { AdminChurchesPage } from './churches-page.tsx';
import { ChurchMembersPage } from './members-page.tsx';
import { ReviewPage } from './review-page.tsx';
import { RunPage, RunsPage } from './run-pages.tsx';

export function ChurchesScreens(): ReactElement {
  return (
    <Routes>
      <Route index element={<AdminChurchesPage />} />
      <Route path="members" element={<ChurchMembersPage />} />
      <Route path="bulk" element={<RunsPage />} />
      <Route path="bulk/:id" element={<RunPage />} />
      <Route path=":id" element={<ReviewPage />} />
      <Route path=":id/members" element={<ChurchMembersPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
