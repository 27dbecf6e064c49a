import { CircleOff } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { releaseAnyRefund, releaseChurchRefund } from '#common/payments/api/refunds.ts';
import { Button } from '#src/components/button.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { ActionDialog } from '#src/staff/form-dialog.tsx';

interface Props {
  refundId: string;
  api: 'church' | 'admin';
}

function ReleaseDialog({ refundId, api, onClose }: Props & { onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const send = (): Promise<Failure | undefined> =>
    runMutation(
      {
        call: { church: releaseChurchRefund, admin: releaseAnyRefund }[api],
        params: { id: refundId },
      },
      onClose,
    );
  return (
    <ActionDialog
      send={send}
      title={t('church.release_title')}
      text={t('church.release_text')}
      look="danger"
      action={t('church.release_confirm')}
      onClose={onClose}
    />
  );
}

/** For a refund that got no answer. What became of it shows where the refund is listed. */
export function ReleaseRefund(props: Props): ReactElement {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button icon={CircleOff} onClick={() => setAsking(true)}>
        {t('church.release')}
      </Button>
      {asking && <ReleaseDialog {...props} onClose={() => setAsking(false)} />}
    </>
  );
}
