import { skipToken } from '@reduxjs/toolkit/query';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { logAccess } from '#common/identity/api/profile.ts';
import type { TokenCheck } from '#common/identity/api/user.ts';
import { churchesApi } from '#src/features/churches/churches-api.ts';
import { MemberPartsContext, type MemberParts } from '#src/features/giving/gifts/member-parts.ts';
import { useHistory } from '#src/features/giving/history/history-api.ts';
import { AfterGift } from '#src/features/giving/recurring/after-gift.tsx';
import { MemberGiveForm } from '#src/features/giving/recurring/member-give-form.tsx';
import { usePlans } from '#src/features/giving/recurring/use-plans.ts';
import { useNotifications } from '#src/features/identity/notifications/notifications-api.ts';
import { useOwnHouseholds } from '#src/features/members/households-api.ts';
import { useSavedMethods } from '#src/features/payments/methods-api.ts';
import { whenIdle } from '#src/lib/activity.ts';
import type { MenuItem } from '#src/lib/menu-item.ts';
import { ONCE, useQueryState } from '#src/lib/use-query-state.ts';
import { useSession } from '#src/lib/use-session.ts';
import { request } from '#src/offline/request.ts';
import { resolveAccess, mayOpen } from '../guards.ts';
import { Menu } from '../menu.ts';
import { pageAt } from '../pages.ts';
import { ConsoleFrame, cacheChurchScreens } from '../staff-screens.ts';
import { checkSession } from './check-session.ts';
import { IdleWatch } from './idle-watch.tsx';
import { menuFor } from './signed-in-menu.ts';
import { useLive } from './use-live.ts';

const NO_PARTS: MemberParts = {};
const MEMBER_PARTS: MemberParts = { GiveForm: MemberGiveForm, AfterGift };

/** Has a member's history, plans, saved methods and household on the device before the network goes. */
function PrefetchForOffline(): null {
  useHistory(ONCE);
  usePlans(ONCE);
  useSavedMethods();
  useOwnHouseholds(ONCE);
  useQueryState(churchesApi.useChurchQuery(useSession().user.church?.code ?? skipToken));
  return null;
}

interface SignedInProps {
  check: TokenCheck;
  /** False while a guard is sending them elsewhere. */
  arrived: boolean;
  children: ReactNode;
}

/** All that runs for as long as someone is signed in. */
export function SignedIn({ check, arrived, children }: SignedInProps): ReactElement {
  const { pathname, search } = useLocation();
  const { logAs, staff = false } = pageAt(pathname).page;
  const unread = useNotifications(1).data?.unread;
  useLive();

  useEffect(() => {
    if (!arrived) return;
    void checkSession();
    if (logAs) void request({ call: logAccess, body: { route: pathname, comment: logAs } });
  }, [arrived, pathname, logAs]);

  // Whatever the first screen needs goes first.
  const [settled, setSettled] = useState(false);
  useEffect(() => void whenIdle().then(() => setSettled(true)), []);
  const isMember = resolveAccess({ pathname: '/home', check, wanted: null }) === 'stay';

  const forChurch = mayOpen(check, '/church');
  useEffect(() => {
    if (forChurch)
      void whenIdle()
        .then(cacheChurchScreens)
        .catch(() => undefined);
  }, [forChurch]);

  const withMenu = (sections?: MenuItem[]): ReactElement => (
    <Menu value={menuFor(check, { pathname, search }, unread, sections)}>
      <MemberPartsContext value={isMember ? MEMBER_PARTS : NO_PARTS}>{children}</MemberPartsContext>
      {isMember && settled && <PrefetchForOffline />}
      <IdleWatch
        timeoutMinutes={check.settings.security_settings.idle_timeout}
        enforced={staff || !check.session.keep_signed_in}
      />
    </Menu>
  );
  if (!mayOpen(check, '/admin')) return withMenu();
  const open = resolveAccess({ pathname: '/admin', check, wanted: null }) === 'stay';
  return (
    <ConsoleFrame open={open} mayOpen={(path) => mayOpen(check, path)}>
      {withMenu}
    </ConsoleFrame>
  );
}
