import { BadgeCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { getOwnLink, linkOwnAccount } from '#common/members/api/roll-ties.ts';
import { CheckField } from '#src/components/check-field.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Form } from '#src/components/form.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { api, cached } from '#src/lib/api.ts';
import { showToast } from '#src/lib/feedback.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { ON_EACH_VISIT, useQueryState } from '#src/lib/use-query-state.ts';
import { useSession } from '#src/lib/use-session.ts';

const { useOwnLinkQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    ownLink: build.query(cached(() => ({ call: getOwnLink }), 'giving')),
  }),
});

interface LinkDialogProps {
  church: string;
  hasGifts: boolean;
  onClose: () => void;
}

function LinkDialog({ church, hasGifts, onClose }: LinkDialogProps): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const { field, frame } = useForm(
    { fact: '', with_gifts: true },
    {
      check: ({ fact }) => ({ fact: fact.trim() === '' && t('home.link.needed') }),
      send: (body) =>
        runMutation({ call: linkOwnAccount, body }, ({ name }) => {
          dispatch(showToast(t('home.link.done', { name, church })));
          dispatch(api.util.invalidateTags(['giving']));
          onClose();
        }),
    },
  );
  return (
    <Dialog title={t('home.link.title')} dismiss="back" onClose={onClose}>
      <p className="text-soft">{t('home.link.text', { church })}</p>
      <Form {...frame} action={t('home.link.action')}>
        <TextField
          label={t('home.link.fact')}
          hint={t('home.link.hint')}
          autoComplete="off"
          maxLength={60}
          {...field('fact')}
        />
        {hasGifts && <CheckField label={t('home.link.with_gifts')} {...field('with_gifts')} />}
      </Form>
    </Dialog>
  );
}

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
      {open && <LinkDialog church={church} hasGifts={hasGifts} onClose={() => setOpen(false)} />}
    </>
  );
}
