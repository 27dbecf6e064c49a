import { Send } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { previewStatements, startStatements } from '#common/giving/api/statements.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import type { DayRange } from '#src/components/day-range-fields.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { newId } from '#src/lib/new-id.ts';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

interface SendOneStatementProps {
  memberId: string;
  range: DayRange;
  onSent: () => void;
}

/** Starts a run for one member. Give it a key for each period: its taps share one id, and so are one message. */
export function SendOneStatement({ memberId, range, onSent }: SendOneStatementProps): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  const [id] = useState(newId);
  const terms = { ...useChurch().at, ...range, member_id: memberId, include_empty: true };
  const preview = useStaffQuery({
    call: previewStatements,
    query: { ...terms, delivery: 'email_or_sms' },
  }).data;
  // Its place is kept, so that the button above does not move.
  if (!preview) return <div className="h-12" />;
  if (preview.mail_count + preview.sms_count === 0)
    return <p className="text-sm text-soft">{t('statements.cannot_send')}</p>;
  const body = {
    ...terms,
    _id: id,
    delivery: 'email_or_sms',
    language: currentLanguage(),
  } as const;
  return (
    <Button
      icon={Send}
      onClick={() => runAction({ call: startStatements, body }, t('statements.on_its_way'), onSent)}
    >
      {t(preview.sms_count > 0 ? 'statements.send_by_sms' : 'statements.send_by_email')}
    </Button>
  );
}
