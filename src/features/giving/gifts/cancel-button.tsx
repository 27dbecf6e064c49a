import { TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Button, type Look } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Notice } from '#src/components/notice.tsx';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { cancelGift } from '#src/offline/outbox.ts';

export function CancelButton({
  gift,
  look = 'quiet',
  label,
}: {
  gift: OutboxGift;
  look?: Look;
  label?: string;
}): ReactElement {
  const { t } = useTranslation();
  const reportWrite = useReportStorageFailure();
  const [asking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  // A request that got no answer may have raised a prompt too.
  const mayBeOut =
    gift.wish === 'pay' || gift.state?.status === 'pending' || gift.state?.checkout_open;
  return (
    <>
      <Button look={look} onClick={() => setAsking(true)}>
        {label ?? t('gift.cancel.open')}
      </Button>
      {asking && (
        <Dialog title={t('gift.cancel.title')} onClose={close}>
          <p className="text-soft">{t('gift.cancel.text')}</p>
          {mayBeOut && (
            <Notice tone="waiting" icon={TriangleAlert}>
              {t('gift.cancel.warning')}
            </Notice>
          )}
          <Button look="danger" onClick={() => reportWrite(cancelGift(gift.key).then(close))}>
            {t('gift.cancel.confirm')}
          </Button>
          <Button onClick={close}>{t('gift.cancel.keep')}</Button>
        </Dialog>
      )}
    </>
  );
}
