import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { TicketPage } from '#src/features/support/ticket-page.tsx';
import { TicketsPage } from '#src/features/support/tickets-page.tsx';

export function SupportScreens(): ReactElement {
  return (
    <Routes>
      <Route index element={<TicketsPage desk="admin" />} />
      <Route path=":id" element={<TicketPage desk="admin" />} />
    </Routes>
  );
}
