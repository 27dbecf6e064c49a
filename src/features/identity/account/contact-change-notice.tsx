import { TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  getOwnContactChange,
  stopOwnContactChange,
  type ShownContactChange,
} from '#common/identity/api/contact-changes.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { Button } from '#src/components/button.tsx';
import { Notice } from '#src/components/notice.tsx';
import { api, cached } from '#src/lib/api.ts';
import { formatTime } from '#src/lib/format-time.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { ON_EACH_VISIT, useQueryState } from '#src/lib/use-query-state.ts';

const { useContactChangeQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    contactChange: build.query(cached(() => ({ call: getOwnContactChange }), 'notifications')),
  }),
});

/** What an admin has asked to change, as the account's owner and other admins both see it. */
export function ContactChangeNotice({
  change,
  children,
}: {
  change: ShownContactChange;
  children: ReactNode;
}): ReactElement {
  const { t } = useTranslation();
  const { email, phone } = change;
  const removed = t('account.none');
  return (
    <Notice tone="waiting" icon={TriangleAlert}>
      <p>{t('account.change_waits', { time: formatTime(change.due_at) })}</p>
      {email !== undefined && (
        <p className="font-semibold wrap-anywhere">{`${t('account.new_email')}: ${email ?? removed}`}</p>
      )}
      {phone !== undefined && (
        <p className="font-semibold">{`${t('account.new_phone')}: ${phone ? formatPhone(phone) : removed}`}</p>
      )}
      <div className="mt-2 flex flex-col gap-2">{children}</div>
    </Notice>
  );
}

export function OwnContactChange(): ReactElement | null {
  const { t } = useTranslation();
  const report = useReportFailure();
  const { data, retry } = useQueryState(useContactChangeQuery(undefined, ON_EACH_VISIT));
  if (!data?.contact_change) return null;
  const stop = (): void =>
    report(runMutation({ call: stopOwnContactChange }, retry), t('account.change_stopped'));
  return (
    <ContactChangeNotice change={data.contact_change}>
      <Button onClick={stop}>{t('account.stop_change')}</Button>
    </ContactChangeNotice>
  );
}
