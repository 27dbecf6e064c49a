import { NotebookPen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { signReturn, type MonthlyReturn } from '#common/books/api/returns.ts';
import { formatDateSpan } from '#common/books/returns/months.ts';
import { MAX_REASON_LENGTH } from '#common/churches/churches.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Facts, type Fact } from '#src/components/facts.tsx';
import { Notice } from '#src/components/notice.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { monthName } from './return-labels.tsx';

export function DoubleCountedWeeks({
  weeks,
}: {
  weeks: MonthlyReturn['doubled_weeks'];
}): ReactElement[] {
  const { t } = useTranslation();
  return weeks.map((week) => (
    <Notice key={week.from} tone="waiting" icon={NotebookPen}>
      {t('returns.counted_and_paper', { week: formatDateSpan(week) })}
    </Notice>
  ));
}

/** Signs the figures that were on the screen when it opened, and no others. */
export function SignDialog({
  found: live,
  onClose,
}: {
  found: MonthlyReturn;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose, t('returns.signed_toast'));
  const [{ church, month, to, currency, total, dues, version }] = useState(live);
  const isDoubled = live.doubled_weeks.length > 0;
  const form = useForm(
    { doubled_reason: '' },
    {
      check: ({ doubled_reason }) => ({
        doubled_reason: isDoubled && requiredProblem(t, doubled_reason),
      }),
      send: ({ doubled_reason }) =>
        runMutation(
          {
            call: signReturn,
            params: { month },
            body: {
              church_id: church._id,
              version,
              doubled_reason: doubled_reason.trim() || undefined,
            },
          },
          saved,
          { invalidates: 'always' },
        ),
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t('returns.sign_title', { month: monthName(month) })}
      text={t('returns.sign_text', { date: formatDay(to) })}
      action={t('returns.sign')}
      onClose={onClose}
    >
      <Facts
        rows={[
          [t('returns.figure.giving'), formatMoney(total.giving_minor, currency)],
          ...dues.map((due): Fact => [due.receiver.name, formatMoney(due.amount_minor, currency)]),
        ]}
      />
      <DoubleCountedWeeks weeks={live.doubled_weeks} />
      {isDoubled && (
        <StaffTextField
          label={t('returns.doubled_reason')}
          maxLength={MAX_REASON_LENGTH}
          {...form.field('doubled_reason')}
        />
      )}
    </FormDialog>
  );
}
