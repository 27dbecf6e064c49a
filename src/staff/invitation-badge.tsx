import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { InvitationState } from '#common/identity/api/invitations.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { Badge } from '#src/components/badge.tsx';
import { useRefreshStaffQueries } from './staff-queries.ts';

const ASK_EVERY_MS = 3 * SECOND_MS;

const TONES: Record<InvitationState, string> = {
  sending: 'pending',
  sent: 'pending',
  unconfirmed: 'pending',
  undelivered: 'failed',
  expired: 'expired',
  declined: 'declined',
};

/** An invitation's status. It polls while the message is being sent. */
export function InvitationBadge({ state }: { state: InvitationState }): ReactElement {
  const { t } = useTranslation();
  const refresh = useEffectEvent(useRefreshStaffQueries());
  useEffect(() => {
    if (state !== 'sending') return undefined;
    // On the clock's beat, so that the badges of a list ask together and are answered once.
    let timer: ReturnType<typeof setTimeout>;
    const wait = (): void => {
      timer = setTimeout(
        () => {
          refresh();
          wait();
        },
        ASK_EVERY_MS - (Date.now() % ASK_EVERY_MS),
      );
    };
    wait();
    return () => clearTimeout(timer);
  }, [state]);
  return <Badge status={TONES[state]} label={t(`church.invitation.${state}`)} />;
}
