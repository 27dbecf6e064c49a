import { BadgeCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { getOwnLink } from '#common/members/api/roll-ties.ts';
import { Dialog } from '#src/components/dialog.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { RollLinkForm } from '#src/features/members/roll-link-form.tsx';
import { api, cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useQueryState } from '#src/lib/use-query-state.ts';
import { useSession } from '#src/lib/use-session.ts';

const { useOwnLinkQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    ownLink: build.query(cached(() => ({ call: getOwnLink }), 'giving')),
  }),
});

/** Offered to a member whose confirmed number or address is on one entry of their church's roll. */
export function RollLinkCard({ hasGifts }: { hasGifts: boolean }): ReactElement {
  const { t } = useTranslation();
  const church = useSession().user.church?.name ?? '';
  const { data } = useQueryState(useOwnLinkQuery(undefined, ON_EACH_VISIT));
  const [open, setOpen] = useState(false);
  return (
    <>
      {data?.state === 'can_link' && (
        <Rows>
          <Row
            icon={BadgeCheck}
            label={t('home.link.title')}
            detail={t('home.link.offer', { church })}
            onClick={() => setOpen(true)}
          />
        </Rows>
      )}
      {open && (
        <Dialog title={t('home.link.title')} dismiss="back" onClose={() => setOpen(false)}>
          <p className="text-soft">{t('home.link.text', { church })}</p>
          <RollLinkForm church={church} hasGifts={hasGifts} onLinked={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}
