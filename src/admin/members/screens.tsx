import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { GroupPage } from './group-page.tsx';
import { GroupsPage } from './groups-page.tsx';

export function GroupsScreens(): ReactElement {
  return (
    <Routes>
      <Route index element={<GroupsPage />} />
      <Route path=":id" element={<GroupPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
