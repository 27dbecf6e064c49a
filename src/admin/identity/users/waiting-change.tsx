import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { AccountDetail } from '#common/identity/api/admin-users.ts';
import {
  confirmContactChange,
  withdrawContactChange,
} from '#common/identity/api/contact-changes.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { ContactChangeNotice } from '#src/features/identity/account/contact-change-notice.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { forAccount } from './account-labels.tsx';

interface WaitingChangeProps {
  change: NonNullable<AccountDetail['contact_change']>;
  account: AccountDetail;
}

/** A new email or phone that waits for a second admin, or for its time. */
export function WaitingChange({ change, account }: WaitingChangeProps): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  const [shownDueAt, setShownDueAt] = useState<string>();
  const params = { id: account._id };
  const confirm = (due_at: string): void =>
    runAction(
      { call: forAccount(account, confirmContactChange), params, body: { due_at } },
      t('people.change_confirmed'),
    );
  const withdraw = (): void =>
    runAction(
      { call: forAccount(account, withdrawContactChange), params },
      t('account.change_stopped'),
    );
  return (
    <>
      <ContactChangeNotice change={change}>
        {change.can_confirm ? (
          <Button onClick={() => setShownDueAt(change.due_at)}>{t('people.confirm_change')}</Button>
        ) : (
          <p>{t('people.second_admin')}</p>
        )}
        <Button onClick={withdraw}>{t('account.stop_change')}</Button>
      </ContactChangeNotice>
      {shownDueAt !== undefined && (
        <Confirm
          title={t('people.confirm_change')}
          text={t('people.confirm_change_text', { name: account.name })}
          action={t('people.confirm_change')}
          onConfirm={() => confirm(shownDueAt)}
          onClose={() => setShownDueAt(undefined)}
        />
      )}
    </>
  );
}
