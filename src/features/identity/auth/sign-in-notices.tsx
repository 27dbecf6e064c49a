import { Info, Save } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Notice } from '#src/components/notice.tsx';
import { useLiveQuery } from '#src/lib/use-live-query.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { database, type OutboxEntry } from '#src/offline/database.ts';
import { isAtHand } from '#src/offline/outbox.ts';
import { isSigned } from '#src/offline/send-rules.ts';
import { signInNotice } from './sign-out.ts';

const NONE: OutboxEntry[] = [];

function listHeld(): Promise<OutboxEntry[]> {
  return database
    .get()
    .outbox.filter(
      (entry) => entry.wish !== undefined && entry.kind !== 'language' && !isAtHand(entry),
    )
    .toArray();
}

/** Why the page is shown, and that a gift or a count is waiting for someone. It says neither whose nor how much. */
export function SignInNotices(): ReactElement {
  const { t } = useTranslation();
  const notice = useSignal(signInNotice);
  const unsent = useLiveQuery(listHeld, NONE) ?? NONE;
  const held = unsent.filter((entry) => !isSigned(entry));
  return (
    <>
      {notice && (
        <Notice tone="neutral" icon={Info}>
          {t(`auth.notice.${notice}`)}
        </Notice>
      )}
      {unsent.some(isSigned) && (
        <Notice tone="waiting" icon={Save}>
          {t('auth.still_sending')}
        </Notice>
      )}
      {held.some(({ kind, wish }) => kind === 'count' && wish === 'save') && (
        <Notice tone="waiting" icon={Save}>
          {t('auth.count_held')}
        </Notice>
      )}
      {held.some(({ kind }) => kind !== 'count') && (
        <Notice tone="waiting" icon={Save}>
          {t('auth.gift_held')}
        </Notice>
      )}
    </>
  );
}
