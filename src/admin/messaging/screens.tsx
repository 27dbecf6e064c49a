import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { BroadcastPage } from './broadcast-page.tsx';
import { BroadcastsPage } from './broadcasts-page.tsx';
import { ComposePage } from './compose-page.tsx';
import { TemplatePage } from './template-page.tsx';
import { TemplatesPage } from './templates-page.tsx';

export function MessagesScreens(): ReactElement {
  const maySend = useCan()('Message:CanCreate');
  return (
    <Routes>
      <Route index element={<BroadcastsPage />} />
      <Route
        path="new"
        element={maySend ? <ComposePage /> : <RefusalPage kind="not_authorized" />}
      />
      <Route path="templates" element={<TemplatesPage />} />
      <Route path="templates/:key" element={<TemplatePage />} />
      <Route path=":id" element={<BroadcastPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
