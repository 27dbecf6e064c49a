import { Info, Save } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Notice } from '#src/components/notice.tsx';
import { useLiveQuery } from '#src/lib/use-live-query.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { database } from '#src/offline/database.ts';
import { isAtHand } from '#src/offline/outbox.ts';
import { signInNotice } from './sign-out.ts';

function countHeldGifts(): Promise<number> {
  return database
    .get()
    .outbox.filter((gift) => gift.wish !== undefined && !isAtHand(gift))
    .count();
}

/** Why the page is shown, and that a gift is waiting for someone. It says neither whose nor how much. */
export function SignInNotices(): ReactElement {
  const { t } = useTranslation();
  const notice = useSignal(signInNotice);
  const held = useLiveQuery(countHeldGifts, 0) ?? 0;
  return (
    <>
      {notice && (
        <Notice tone="neutral" icon={Info}>
          {t(`auth.notice.${notice}`)}
        </Notice>
      )}
      {held > 0 && (
        <Notice tone="waiting" icon={Save}>
          {t('auth.gift_held')}
        </Notice>
      )}
    </>
  );
}
