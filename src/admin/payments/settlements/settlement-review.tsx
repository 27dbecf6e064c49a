import { SearchCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_REASON_LENGTH } from '#common/churches/churches.ts';
import { resolveSettlement } from '#common/console/api/admin-money.ts';
import type { SettlementDetail } from '#common/payments/api/church-settlements.ts';
import { Button } from '#src/components/button.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { SettlementDetails } from '#src/staff/giving/settlement-details.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { useCan } from '#src/staff/use-can.ts';

function ReviewDialog({
  settlement: { _id: id, version, review },
  onClose,
}: {
  settlement: SettlementDetail;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const form = useForm(
    { note: review?.note ?? '' },
    {
      check: ({ note }) => ({ note: requiredProblem(t, note) }),
      send: ({ note }) =>
        runMutation({ call: resolveSettlement, params: { id }, body: { note, version } }, saved),
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t('books.review')}
      text={t('books.review_text')}
      onClose={onClose}
    >
      <TextArea
        {...form.field('note')}
        label={t('books.note_for_church')}
        maxLength={MAX_REASON_LENGTH}
      />
    </FormDialog>
  );
}

function ReviewButton({ settlement }: { settlement: SettlementDetail }): ReactElement | null {
  const { t } = useTranslation();
  const [opened, setOpened] = useState<SettlementDetail>();
  if (!useCan()('Settlement:CanResolve', settlement._id)) return null;
  return (
    <>
      <Button icon={SearchCheck} onClick={() => setOpened(settlement)}>
        {t(settlement.flagged ? 'books.review' : 'books.change_note')}
      </Button>
      {opened && <ReviewDialog settlement={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

/** A settlement as the console shows it, where its flags can be reviewed. */
export function SettlementReview(): ReactElement {
  const { t } = useTranslation();
  return (
    <SettlementDetails
      explain={(flag) => t(`books.flag_text.${flag}`)}
      action={(settlement) => <ReviewButton settlement={settlement} />}
    />
  );
}
