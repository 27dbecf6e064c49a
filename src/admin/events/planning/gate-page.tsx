import {
  CalendarDays,
  CameraOff,
  CircleCheck,
  CircleX,
  CloudOff,
  RefreshCw,
  ScanLine,
  TriangleAlert,
} from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { checkIn, getGate, type Scan } from '#common/events/api/event-desk.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button, buttonClass } from '#src/components/button.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice, TONES } from '#src/components/notice.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { SearchField } from '#src/components/search-field.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { describeBed, formatDays } from '#src/features/events/event-labels.ts';
import { failureText } from '#src/lib/failure-text.ts';
import { todayIn } from '#src/lib/format-time.ts';
import { newId } from '#src/lib/new-id.ts';
import { sendMutation } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { formatCount, formatShare } from '#src/staff/format.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useDebounced } from '#src/staff/use-debounced.ts';
import type { OfEvent } from './event-frame.tsx';
import { firstEntry, GateRow } from './gate-row.tsx';
import { Scanner } from './scanner.tsx';
import { UndoCheckIn } from './undo-check-in.tsx';

type Shown = { code: string } | { attendee_id: string };
/** A ticket that was shown, and what became of it. With neither `scan` nor `failure`, it is being asked about. */
type Asked = { body: Shown & { scan_id: string }; scan?: Scan; failure?: Failure };

/** The ticket just dealt with may still be before the camera, which is no second use. */
const SAME_TICKET_MS = 4 * SECOND_MS;

function Verdict({ scan: { result, attendee } }: { scan: Scan }): ReactElement {
  const { t } = useTranslation();
  const Icon =
    result === 'admitted' ? CircleCheck : result === 'used_before' ? TriangleAlert : CircleX;
  return (
    <div
      className={`flex flex-col items-center gap-1 rounded-2xl p-5 text-center ${TONES[result === 'admitted' ? 'good' : 'bad']}`}
    >
      <Icon className="size-12" />
      <h2 className="text-2xl font-bold">{t(`planning.scan.${result}`)}</h2>
      {attendee && (
        <div className="text-ink">
          <p className="text-xl font-semibold">{attendee.name}</p>
          <p className="text-lg">
            {result === 'not_valid'
              ? t(`events.status.${attendee.status}`)
              : describeBed(attendee.bed)}
          </p>
          {result === 'used_before' && <p className="mt-1 text-sm">{firstEntry(t, attendee)}</p>}
        </div>
      )}
    </div>
  );
}

export function GateScreen({ event }: OfEvent): ReactElement {
  const { t } = useTranslation();
  const [typed, setTyped] = useState('');
  const [camera, setCamera] = useState<'off' | 'on' | 'failed'>('off');
  const filming = camera === 'on';
  const [asked, setAsked] = useState<Asked>();
  const last = useRef({ code: '', at: 0 });
  const params = { id: event._id };
  const q = useDebounced(typed.trim());
  const counts = useStaffQuery({ call: getGate, params, query: {} }).data;
  const search = useStaffQuery(q ? { call: getGate, params, query: { q } } : null);

  async function send(body: Asked['body']): Promise<void> {
    setAsked({ body });
    const result = await sendMutation({ call: checkIn, params, body }, { invalidates: 'always' });
    setAsked('data' in result ? { body, scan: result.data } : { body, failure: result.error });
    if ('vibrate' in navigator)
      navigator.vibrate(
        'data' in result && result.data.result === 'admitted' ? 80 : [200, 100, 200],
      );
  }
  function onCode(code: string): void {
    const lingering = code === last.current.code && Date.now() - last.current.at < SAME_TICKET_MS;
    last.current = { code, at: Date.now() };
    if (!lingering) void send({ code, scan_id: newId() });
  }
  function next(): void {
    last.current.at = Date.now();
    setAsked(undefined);
    setTyped('');
  }

  const admitted = asked?.scan?.result === 'admitted' && asked.scan.attendee;
  const today = todayIn(event.time_zone);
  return (
    <div className="flex w-full max-w-md flex-col gap-3">
      <p className="-mt-3 text-soft tabular-nums">
        {counts
          ? `${t('events.checked_in')}: ${formatShare(counts.checked_in_count, counts.confirmed_count)}`
          : '…'}
      </p>
      {!asked && (today < event.start_day || today > event.end_day) && (
        <Notice tone="waiting" icon={CalendarDays}>
          {t('planning.not_today', { dates: formatDays(event) })}
        </Notice>
      )}
      {filming && (
        <Scanner
          paused={asked !== undefined}
          onCode={onCode}
          onFailure={() => setCamera('failed')}
        />
      )}
      {camera === 'failed' && (
        <Notice tone="waiting" icon={CameraOff}>
          {t('planning.no_camera')}
        </Notice>
      )}
      <div role="alert" className="empty:hidden">
        {asked?.scan && <Verdict scan={asked.scan} />}
        {asked?.failure && (
          <Notice tone="bad" icon={CloudOff}>
            {failureText(t, asked.failure)}
          </Notice>
        )}
      </div>
      {asked ? (
        <>
          {!asked.scan && !asked.failure && <Skeleton />}
          {asked.failure?.kind === 'unanswered' && (
            <Button look="main" icon={RefreshCw} onClick={() => void send(asked.body)}>
              {t('shell.try_again')}
            </Button>
          )}
          {(asked.scan ?? asked.failure) && (
            <Button look={asked.scan ? 'main' : 'plain'} onClick={next}>
              {t('planning.next_person')}
            </Button>
          )}
          {admitted && (
            <UndoCheckIn
              eventId={event._id}
              person={admitted}
              label={t('planning.undo')}
              className={buttonClass('quiet')}
              onUndone={next}
            />
          )}
        </>
      ) : (
        <>
          <Button
            look={filming ? 'plain' : 'main'}
            icon={filming ? CameraOff : ScanLine}
            onClick={() => setCamera(filming ? 'off' : 'on')}
          >
            {t(filming ? 'planning.stop_camera' : 'planning.scan_tickets')}
          </Button>
          <div className="flex">
            <SearchField label={t('planning.name_or_code')} value={typed} onChange={setTyped} />
          </div>
          {q && (
            <Loaded query={search}>
              {({ found, more_found: more }) => (
                <>
                  {found.length > 0 && (
                    <Rows>
                      {found.map((person) => (
                        <GateRow
                          key={person._id}
                          event={event}
                          person={person}
                          onCheckIn={() => void send({ attendee_id: person._id, scan_id: newId() })}
                        />
                      ))}
                    </Rows>
                  )}
                  <p className="text-sm text-soft">
                    {t(
                      found.length === 0
                        ? 'history.none_found'
                        : more
                          ? 'outreach.groups.more_found'
                          : 'planning.tap_to_check_in',
                    )}
                  </p>
                </>
              )}
            </Loaded>
          )}
          {!q && counts && counts.latest.length > 0 && (
            <Rows title={t('planning.latest')}>
              {counts.latest.map((person) => (
                <GateRow key={person._id} event={event} person={person} />
              ))}
            </Rows>
          )}
          {!q && counts && counts.used_twice.length > 0 && (
            <Rows title={`${t('planning.used_twice')}: ${formatCount(counts.used_twice_count)}`}>
              {counts.used_twice.map((person) => (
                <Row
                  key={person._id}
                  label={person.name}
                  detail={firstEntry(t, person)}
                  end={<Badge status="danger" label={`${person.scan_count}×`} />}
                />
              ))}
            </Rows>
          )}
        </>
      )}
    </div>
  );
}
