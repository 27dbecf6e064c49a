import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/current-session.ts';
import { ArrivalPage } from './arrival-page.tsx';
import { CodePage } from './code-page.tsx';
import { UnlockPage } from './unlock-page.tsx';

export default function CodeRoutes(): ReactElement {
  if (useSignal(session)) return <ArrivalPage />;
  return (
    <Routes>
      <Route path="unlock" element={<UnlockPage />} />
      <Route path="*" element={<CodePage />} />
    </Routes>
  );
}
