import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { BookPage } from './book-page.tsx';
import { BookingPage } from './booking-page.tsx';
import { EventPage } from './event-page.tsx';
import { BookingsPage, EventsPage } from './events-page.tsx';
import { TicketPage } from './ticket-card.tsx';

export default function EventRoutes(): ReactElement {
  return (
    <Routes>
      <Route index element={<EventsPage />} />
      <Route path="bookings" element={<BookingsPage />} />
      <Route path="bookings/:id" element={<BookingPage />} />
      <Route path="tickets/:code" element={<TicketPage />} />
      <Route path=":id" element={<EventPage />} />
      <Route path=":id/book" element={<BookPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
