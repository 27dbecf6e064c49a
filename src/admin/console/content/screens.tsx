import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { CONTENT_KINDS } from '#common/messaging/outreach.ts';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { ContentListPage } from './content-list-page.tsx';
import { ItemPage, NewItemPage } from './item-page.tsx';
import { SCREENS } from './kinds.ts';

export function ContentScreens(): ReactElement {
  return (
    <Routes>
      {CONTENT_KINDS.map((kind) => (
        <Route key={kind} path={SCREENS[kind].replace(/^\/admin\/content\/?/u, '')}>
          <Route index element={<ContentListPage key={kind} kind={kind} />} />
          <Route path="new" element={<NewItemPage key={kind} kind={kind} />} />
          <Route path=":id" element={<ItemPage key={kind} kind={kind} />} />
        </Route>
      ))}
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
