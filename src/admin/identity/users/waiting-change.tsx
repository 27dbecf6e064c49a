import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { AccountDetail } from '#common/identity/api/admin-users.ts';
import type { Call } from '#common/platform/api/call.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { ContactChangeNotice } from '#src/features/identity/account/contact-change-notice.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useSaved } from '#src/staff/use-saved.ts';

interface WaitingChangeProps {
  change: NonNullable<AccountDetail['contact_change']>;
  name: string;
  /** The account's path in the API. */
  path: string;
}

/** A new email or phone that waits for a second admin, or for its time. */
export function WaitingChange({ change, name, path }: WaitingChangeProps): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const saved = useSaved();
  const [shownDueAt, setShownDueAt] = useState<string>();
  const confirm = (): void => {
    const call = {
      method: 'POST',
      path: `${path}/contact-change/confirm`,
      body: { due_at: shownDueAt },
    } as const;
    report(runMutation<Call>(call, saved(t('people.change_confirmed'))));
  };
  const withdraw = (): void =>
    report(
      runMutation<Call>(
        { method: 'DELETE', path: `${path}/contact-change` },
        saved(t('account.change_stopped')),
      ),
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
          text={t('people.confirm_change_text', { name })}
          action={t('people.confirm_change')}
          onConfirm={confirm}
          onClose={() => setShownDueAt(undefined)}
        />
      )}
    </>
  );
}
