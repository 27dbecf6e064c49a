import { ScanLine } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listAllEvents } from '#common/events/api/admin-events.ts';
import { Row, Rows } from '#src/components/rows.tsx';
import { deviceTimeZone, todayIn } from '#src/lib/format-time.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';

/** The way to the gate, for a steward who has just signed in on a phone. */
export function TodaysGates(): ReactElement | null {
  const { t } = useTranslation();
  const can = useCan();
  const today = todayIn(deviceTimeZone());
  const { data } = useStaffQuery(
    can('Event:CanView') && can('Event:CanCheckIn')
      ? { call: listAllEvents, query: { from: today, to: today } }
      : null,
  );
  const open =
    data?.data.filter(
      ({ _id, status, booked_count }) =>
        status !== 'cancelled' && booked_count > 0 && can('Event:CanCheckIn', _id),
    ) ?? [];
  if (open.length === 0) return null;
  return (
    <Rows>
      {open.map(({ _id, name }) => (
        <Row
          key={_id}
          icon={ScanLine}
          label={t('planning.gate')}
          detail={name}
          to={`/admin/events/${_id}/gate`}
        />
      ))}
    </Rows>
  );
}
