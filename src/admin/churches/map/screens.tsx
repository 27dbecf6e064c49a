import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { ChurchImportPage, ImportChurchesPage } from './import-pages.tsx';
import { MapPage } from './map-page.tsx';

export function ChurchMapScreens(): ReactElement {
  return (
    <Routes>
      <Route index element={<MapPage />} />
      <Route path="import" element={<ImportChurchesPage />} />
      <Route path="import/:id" element={<ChurchImportPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
