import { CircleCheck, MessageSquare } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { textOwnStatement } from '#common/giving/api/member.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { Button } from '#src/components/button.tsx';
import type { DayRange } from '#src/components/day-range-fields.tsx';
import { Notice } from '#src/components/notice.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { newId } from '#src/lib/new-id.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useSession } from '#src/lib/use-session.ts';

/** Give it a key for each period: its taps share one id, and so are one SMS. */
export function TextStatementButton({ days }: { days: DayRange }): ReactElement | null {
  const { t } = useTranslation();
  const report = useReportFailure();
  const { phone, meta } = useSession().user;
  const [id] = useState(newId);
  const [sent, setSent] = useState<CallOutput<typeof textOwnStatement>>();
  if (!phone || !meta.phone_verified) return null;
  const body = { _id: id, ...days, language: currentLanguage() };
  return (
    <div aria-live="polite" className="grid">
      {sent ? (
        <Notice tone="good" icon={CircleCheck}>
          {t('history.link_sent', { phone: sent.sent_to, days: sent.days_valid })}
        </Notice>
      ) : (
        <Button
          icon={MessageSquare}
          onClick={() => report(runMutation({ call: textOwnStatement, body }, setSent))}
        >
          {t('history.text_link')}
        </Button>
      )}
    </div>
  );
}
