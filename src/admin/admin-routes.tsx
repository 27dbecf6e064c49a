import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/gates/gate-pages.tsx';
import { loadStaffTexts } from '#src/staff/load-staff-texts.ts';
import { AdminChurchesPage } from './churches/churches-page.tsx';
import { ReviewPage } from './churches/review-page.tsx';
import AdminHomePage from './home/admin-home-page.tsx';

export { loadStaffTexts as loadTexts };

export default function AdminRoutes(): ReactElement {
  return (
    <Routes>
      <Route index element={<AdminHomePage />} />
      <Route path="churches" element={<AdminChurchesPage />} />
      <Route path="churches/:id" element={<ReviewPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
