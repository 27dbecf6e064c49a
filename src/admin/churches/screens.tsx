import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { AdminChurchesPage } from './churches-page.tsx';
import { ReviewPage } from './review-page.tsx';

export function ChurchesScreens(): ReactElement {
  return (
    <Routes>
      <Route index element={<AdminChurchesPage />} />
      <Route path=":id" element={<ReviewPage />} />
    </Routes>
  );
}
