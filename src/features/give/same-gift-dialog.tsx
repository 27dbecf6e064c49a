import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { sumLines } from '#common/money/split.ts';
import { Button, buttonClass } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import type { OutboxGift } from '#src/offline/database.ts';
import { listGifts, type NewGift } from '#src/offline/outbox.ts';
import { isInDoubt, isOpen } from '#src/offline/send-rules.ts';
import { keepDraft } from './gift-draft.ts';

/** Someone who thinks that a gift did not go will type it again, here or in another tab. */
export async function findSameGift({ terms, summary }: NewGift): Promise<OutboxGift | undefined> {
  return (await listGifts()).find(
    (other) =>
      (isOpen(other) || isInDoubt(other, Date.now())) &&
      other.terms?.gift_id !== terms.gift_id &&
      other.summary?.church._id === summary.church._id &&
      sumLines(other.summary.lines) === sumLines(summary.lines),
  );
}

interface SameGiftDialogProps {
  gift: OutboxGift;
  onGiveAnyway: () => void;
  onClose: () => void;
}

export function SameGiftDialog({ gift, onGiveAnyway, onClose }: SameGiftDialogProps): ReactElement {
  const { t } = useTranslation();
  return (
    <Dialog title={t('give.same.title')} onClose={onClose}>
      <p className="text-soft">{t('give.same.text')}</p>
      <Link
        to={`/gifts/${gift.key}`}
        onClick={() => keepDraft(null)}
        className={buttonClass('main')}
      >
        {t('give.same.open')}
      </Link>
      <Button onClick={onGiveAnyway}>{t('give.same.anyway')}</Button>
      <Button look="quiet" onClick={onClose}>
        {t('shell.back')}
      </Button>
    </Dialog>
  );
}
