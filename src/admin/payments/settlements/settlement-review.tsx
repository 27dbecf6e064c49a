import { SearchCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { resolveSettlement } from '#common/console/api/admin-money.ts';
import type { SettlementDetail } from '#common/payments/api/church-settlements.ts';
import { NoteDialog } from '#src/admin/payments/note-dialog.tsx';
import { Button } from '#src/components/button.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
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
  return (
    <NoteDialog
      title={t('books.review')}
      text={t('books.review_text')}
      label={t('books.note_for_church')}
      note={review?.note}
      send={({ note }) =>
        runMutation({ call: resolveSettlement, params: { id }, body: { note, version } }, saved)
      }
      onClose={onClose}
    />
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
