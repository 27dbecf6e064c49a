import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { linkOwnAccount, type OwnLink } from '#common/members/api/roll-ties.ts';
import { CheckField } from '#src/components/check-field.tsx';
import { Form } from '#src/components/form.tsx';
import { api } from '#src/lib/api.ts';
import { showToast } from '#src/lib/feedback.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { FactField } from './fact-field.tsx';

interface RollLinkFormProps {
  church: string;
  hasGifts: boolean;
  onLinked: (link: OwnLink) => unknown;
}

/** Links the account to the roll entry that has its confirmed number or address. */
export function RollLinkForm({ church, hasGifts, onLinked }: RollLinkFormProps): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const { field, frame } = useForm(
    { fact: '', with_gifts: true },
    {
      check: ({ fact }) => ({ fact: fact.trim() === '' && t('home.link.needed') }),
      send: (body) =>
        runMutation({ call: linkOwnAccount, body }, (link) => {
          dispatch(showToast(t('home.link.done', { name: link.name, church })));
          dispatch(api.util.invalidateTags(['giving']));
          return onLinked(link);
        }),
    },
  );
  return (
    <Form {...frame} action={t('home.link.action')}>
      <FactField {...field('fact')} />
      {hasGifts && <CheckField label={t('home.link.with_gifts')} {...field('with_gifts')} />}
    </Form>
  );
}
