import { Printer } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { Button } from '#src/components/button.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { ONCE } from '#src/lib/use-query-state.ts';
import { useSession } from '#src/lib/use-session.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { reachable } from '#src/offline/exchange.ts';
import { useHistory } from './history-api.ts';

/** With no network there is no PDF to fetch, so the phone prints, or saves as a PDF, what it holds. */
export function PrintCopy({ children }: { children: ReactNode }): ReactElement | null {
  const { t } = useTranslation();
  const fetchedAt = useHistory(ONCE).unconfirmedSince;
  const [openedAt] = useState(Date.now);
  if (useSignal(reachable)) return null;
  return (
    <>
      <Button icon={Printer} onClick={() => window.print()}>
        {t('history.print_copy')}
      </Button>
      {createPortal(
        <div data-print-copy className="hidden flex-col gap-6 print:flex">
          {children}
          <p className="text-xs text-soft">
            {t('history.copy_note', {
              date: formatTime(new Date(fetchedAt ?? openedAt).toISOString()),
            })}
          </p>
        </div>,
        document.body,
      )}
    </>
  );
}

export function CopyHeading({ church, title }: { church: string; title: string }): ReactElement {
  return (
    <header className="mb-3">
      <p className="border-b border-accent pb-2 text-2xl font-bold text-accent">{church}</p>
      <h1 className="mt-3 text-xl font-bold">{title}</h1>
      <p>{useSession().user.name}</p>
    </header>
  );
}
