import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { AnswerPage } from './answer-page.tsx';
import { InboxPage } from './inbox-page.tsx';

export function SupportScreens(): ReactElement {
  return (
    <Routes>
      <Route index element={<InboxPage />} />
      <Route path=":id" element={<AnswerPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
