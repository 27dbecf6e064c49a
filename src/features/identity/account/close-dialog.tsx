import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { closeAccount } from '#common/identity/api/profile.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Form } from '#src/components/form.tsx';
import { showToast } from '#src/lib/feedback.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useSession } from '#src/lib/use-session.ts';
import { database } from '#src/offline/database.ts';
import { endSession } from '../auth/sign-out.ts';
import { OwnerProofField, useOwnerProof } from './owner-proof.tsx';

export function CloseDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const owner = useSession().user._id;
  const { proof, problemOf, bodyOf } = useOwnerProof();
  const closed = async (): Promise<void> => {
    dispatch(showToast(t('account.closed')));
    await endSession();
    // Nobody can ever send these now.
    await database.get().outbox.where({ owner }).delete();
  };
  const form = useForm(
    { password: '' },
    {
      check: ({ password }) => ({ password: problemOf(password) }),
      send: ({ password }) => runMutation({ call: closeAccount, body: bodyOf(password) }, closed),
    },
  );
  return (
    <Dialog title={t('account.close')} onClose={onClose}>
      <p className="text-soft">{t('account.close_text')}</p>
      <Form {...form.frame} action={t('account.close_confirm')} look="danger">
        <OwnerProofField {...form.field('password')} proof={proof} />
      </Form>
      <Button onClick={onClose}>{t('account.keep')}</Button>
    </Dialog>
  );
}
