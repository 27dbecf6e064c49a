import { useState, type ReactElement, type ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { dayIn } from '#common/platform/days.ts';
import { Page } from '#src/components/page.tsx';
import { deviceTimeZone } from '#src/lib/format-time.ts';
import { MoneyScopeContext, type MoneyScope } from '#src/staff/giving/money-scope.ts';
import { useCan } from '#src/staff/use-can.ts';

/** A screen about the money of every church, or of the one that the address names. */
export function MoneyPage({
  title,
  children,
}: {
  title: string;
  children: ReactNode;
}): ReactElement {
  const can = useCan();
  const church_id = useSearchParams()[0].get('church_id') || undefined;
  const timeZone = deviceTimeZone();
  const [today] = useState(() => dayIn(new Date(), timeZone));
  const scope: MoneyScope = {
    api: 'admin',
    at: { church_id },
    pathTo: (path, query) =>
      `/admin${path}?${new URLSearchParams({ ...(church_id && { church_id }), ...query }).toString()}`.replace(
        /\?$/u,
        '',
      ),
    churchParam: 'church_id',
    churchFilter: ['church'],
    manyChurches: true,
    paidChurchId: church_id,
    may: {
      view_givers: can('Giver:CanView'),
      view_transactions: can('Gift:CanView'),
      view_settlements: can('Settlement:CanView'),
    },
    today,
    timeZone,
  };
  return (
    <Page title={title} wide>
      <MoneyScopeContext value={scope}>{children}</MoneyScopeContext>
    </Page>
  );
}
