import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { sumLines } from '#common/platform/money/split.ts';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import type { GiftSummary } from '#src/offline/database.ts';
import { hasSignedOutGift, listGifts, type NewGift } from '#src/offline/outbox.ts';
import { isInDoubt, isOpen } from '#src/offline/send-rules.ts';
import { saveGiftDraft } from './gift-draft.ts';

/** An earlier gift that a new one may be a repeat of, by mistake. */
export interface SameGift {
  path: string;
  paid?: boolean;
  /** It is a signed-out member's. Any amount is asked about, so that trying amounts tells nothing. */
  left?: boolean;
}

export function isAlike(
  one: Pick<GiftSummary, 'church' | 'lines'> | undefined,
  { summary }: NewGift,
): boolean {
  return one?.church._id === summary.church._id && sumLines(one.lines) === sumLines(summary.lines);
}

/** Someone who thinks that a gift did not go will type it again, here or in another tab. */
export async function findSameGift(gift: NewGift): Promise<SameGift | undefined> {
  const same = (await listGifts()).find(
    (other) =>
      (isOpen(other) || isInDoubt(other, Date.now())) &&
      other.terms?.gift_id !== gift.terms.gift_id &&
      isAlike(other.summary, gift),
  );
  if (same) return { path: `/gifts/${same.key}` };
  return (await hasSignedOutGift()) ? { path: '/auth/login', left: true } : undefined;
}

interface SameGiftDialogProps {
  same: SameGift;
  onGiveAnyway: () => void;
  onClose: () => void;
}

export function SameGiftDialog({
  same: { path, paid, left },
  onGiveAnyway,
  onClose,
}: SameGiftDialogProps): ReactElement {
  const { t } = useTranslation();
  return (
    <Dialog
      title={t(paid ? 'methods.just_given' : left ? 'give.same.left_title' : 'give.same.title')}
      dismiss="back"
      onClose={onClose}
    >
      <p className="text-soft">
        {t(paid ? 'methods.just_given_text' : left ? 'give.same.left_text' : 'give.same.text')}
      </p>
      <ButtonLink to={path} onClick={() => saveGiftDraft(null)} look="main">
        {t(left ? 'shell.sign_in' : 'give.same.open')}
      </ButtonLink>
      <Button onClick={onGiveAnyway}>{t('give.same.anyway')}</Button>
    </Dialog>
  );
}
