import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import type { NewGift } from '#src/offline/database.ts';
import { hasSignedOutGift, listGifts } from '#src/offline/outbox.ts';
import { mayRepeat } from '#src/offline/send-rules.ts';
import { saveGiftDraft } from './gift-draft.ts';

/** An earlier gift that a new one may be a repeat of, by mistake. */
export interface SameGift {
  path: string;
  paid?: boolean;
  /** It is a signed-out member's. Any amount is asked about, so that trying amounts tells nothing. */
  left?: boolean;
}

/** Looks among the gifts of this tab and of any other. */
export async function findSameGift(gift: NewGift): Promise<SameGift | undefined> {
  const same = (await listGifts()).find((other) => mayRepeat(other, gift, Date.now()));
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
