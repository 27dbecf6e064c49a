import { Printer, Share2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { Button } from '#src/components/button.tsx';
import { showError, showToast } from '#src/lib/feedback.ts';

export function ReceiptActions({ reference }: { reference: string }): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const url = `${location.origin}/give/${reference}`;

  async function share(): Promise<void> {
    if (typeof navigator.share === 'function') {
      // It rejects when the giver closes the sheet, which is no error.
      await navigator.share({ title: t('gift.receipt'), url }).catch(() => undefined);
      return;
    }
    try {
      await navigator.clipboard.writeText(url);
      dispatch(showToast(t('gift.link_copied')));
    } catch {
      dispatch(showError({ title: t('gift.share'), text: url }));
    }
  }

  return (
    <div className="grid grid-cols-2 gap-2">
      <Button icon={Share2} onClick={() => void share()}>
        {t('gift.share')}
      </Button>
      <Button icon={Printer} onClick={() => window.print()}>
        {t('gift.print')}
      </Button>
    </div>
  );
}
