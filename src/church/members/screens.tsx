import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { DuplicateList } from './duplicate-list.tsx';
import { GroupList } from './group-list.tsx';
import { HouseholdList } from './household-list.tsx';
import { OneHousehold } from './household-page.tsx';
import { ImportRoll, RollImportPage } from './import-pages.tsx';
import { MemberList } from './member-list.tsx';
import { MemberPage } from './member-page.tsx';
import { RememberedWallets } from './remembered-wallets.tsx';
import { RollFrame } from './roll-frame.tsx';
import { WaitingAccounts } from './waiting-accounts.tsx';
import { WalletQueue } from './wallet-queue.tsx';

export function RollScreens(): ReactElement {
  return (
    <Routes>
      <Route element={<RollFrame />}>
        <Route index element={<MemberList />} />
        <Route path="accounts" element={<WaitingAccounts />} />
        <Route path="wallets" element={<WalletQueue />} />
        <Route path="duplicates" element={<DuplicateList />} />
        <Route path="households" element={<HouseholdList />} />
        <Route path="groups" element={<GroupList />} />
        <Route path="import" element={<ImportRoll />} />
      </Route>
      <Route path="households/:id" element={<OneHousehold />} />
      <Route path="import/:id" element={<RollImportPage />} />
      <Route path="wallets/remembered" element={<RememberedWallets />} />
      <Route path=":id" element={<MemberPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
