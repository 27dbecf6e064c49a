import { Ban, Share2 } from 'lucide-react';
import { encodeQR } from 'qr';
import { useId, useMemo, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import type { EventTicket } from '#common/events/api/bookings.ts';
import { Button } from '#src/components/button.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { useShareLink } from '#src/lib/copy-and-share.ts';
import { formatTime } from '#src/lib/format-time.ts';
import { WhenAndWhere } from './event-details.tsx';
import { formatDays } from './event-labels.ts';
import { useTicket } from './events-api.ts';

/** Black on white in either skin, since that is what scanners read. */
function QrCode({ text, label }: { text: string; label: string }): ReactElement {
  const picture = useMemo(() => encodeQR(text, 'data-url', { ecc: 'quartile', border: 4 }), [text]);
  return (
    <img
      src={picture}
      alt={label}
      className="mx-auto size-56 rounded-xl [image-rendering:pixelated]"
    />
  );
}

export function TicketCard({
  ticket,
  children,
}: {
  ticket: EventTicket;
  children?: ReactNode;
}): ReactElement {
  const { t } = useTranslation();
  const share = useShareLink();
  const { code, name, bed, event, checked_in_at: checkedInAt } = ticket;
  const titleId = useId();
  return (
    <article aria-labelledby={titleId} className="card break-inside-avoid px-4 pt-4">
      <div className="flex flex-col gap-2 pb-3 text-center">
        <h2 id={titleId} className="text-xl font-bold">
          {name}
        </h2>
        <p className="-mt-2 text-sm text-soft tabular-nums">
          {event.name} <span className="block">{formatDays(event)}</span>
        </p>
        <QrCode text={code} label={t('events.qr_of', { name })} />
        <p className="font-mono text-sm text-soft">{code.replace(/.{4}(?!$)/gu, '$& ')}</p>
      </div>
      <Facts
        rows={[
          [t('events.block'), bed?.block],
          [t('events.room'), bed && `${bed.room} · ${bed.type}`],
          [t('events.checked_in'), checkedInAt && formatTime(checkedInAt)],
        ]}
      />
      {children}
      <Button
        look="quiet"
        icon={Share2}
        className="mb-2 w-full print:hidden"
        aria-label={`${t('events.share_ticket')}: ${name}`}
        onClick={() =>
          share(event.name, `${location.origin}/events/tickets/${code}`, t('events.link_copied'))
        }
      >
        {t('events.share_ticket')}
      </Button>
    </article>
  );
}

/** A ticket that was passed on. Once it has been opened, it opens with no network. */
export function TicketPage(): ReactElement {
  const { t } = useTranslation();
  const query = useTicket(useParams().code ?? '');
  return (
    <Page title={t('events.ticket')}>
      {query.failure?.code === 'ticket_not_valid' ? (
        <Hero
          icon={Ban}
          tone="bad"
          title={t('events.no_ticket')}
          text={t('errors.ticket_not_valid')}
        />
      ) : (
        <Loaded query={query}>
          {(ticket) => (
            <>
              <TicketCard ticket={ticket} />
              <WhenAndWhere event={ticket.event} />
            </>
          )}
        </Loaded>
      )}
    </Page>
  );
}
