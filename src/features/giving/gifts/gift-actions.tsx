import { Pencil, RefreshCw } from 'lucide-react';
import { lazy, Suspense, type ComponentType, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { Button } from '#src/components/button.tsx';
import type { Stage } from '#src/features/payments/payment-stage.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { cancelGift, payNow } from '#src/offline/outbox.ts';
import { draftFromGift } from '../give/edit-gift.ts';
import { loadPaymentScreens } from './load-payment-screens.ts';

const PaymentActions = lazy(() =>
  loadPaymentScreens().then((steps) => ({ default: steps.PaymentActions })),
);

// A saved gift's screen must show even if the network went before this had come.
const OfflinePayOptions = lazy<ComponentType<{ gift: OutboxGift }>>(() =>
  loadPaymentScreens().then(
    (steps) => ({ default: steps.OfflinePayOptions }),
    () => ({ default: () => null }),
  ),
);

interface ActionProps {
  gift: OutboxGift;
  stage: Stage;
}

/** Nothing was stored, as far as we know, but the old id is cancelled in case it was. */
function RefusedGiftActions({ gift }: { gift: OutboxGift }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const reportWrite = useReportStorageFailure();
  const churchGone = gift.failure?.code?.startsWith('church_') === true;
  const form = churchGone
    ? '/give/find'
    : `/give?church=${encodeURIComponent(gift.summary?.church.code ?? '')}`;
  const leaveFor = (path: string): void =>
    reportWrite(
      cancelGift(gift.key, { hidden: true }).then(() => navigate(path, { replace: true })),
    );
  return (
    <>
      <Button
        look="main"
        icon={Pencil}
        onClick={() => {
          draftFromGift(gift);
          leaveFor(form);
        }}
      >
        {t('gift.edit')}
      </Button>
      <Button onClick={() => leaveFor('/gifts')}>{t('gift.remove')}</Button>
    </>
  );
}

/** What the giver can do next. While a prompt may be live, nothing here starts another. */
export function GiftActions({ gift, stage }: ActionProps): ReactElement | null {
  const { t } = useTranslation();
  const reportWrite = useReportStorageFailure();
  // Over an abuse limit, sending again will not help, but another number or a card may.
  const limited = stage === 'saved' && gift.failure?.code === 'too_many_attempts';
  if (stage === 'refused' || (limited && !gift.state)) return <RefusedGiftActions gift={gift} />;
  if (stage === 'saved' && !limited) {
    return (
      <>
        <Suspense>
          <OfflinePayOptions key={gift.key} gift={gift} />
        </Suspense>
        <Button icon={RefreshCw} onClick={() => reportWrite(payNow(gift.key))}>
          {t('gift.send_now')}
        </Button>
      </>
    );
  }
  return gift.state ? (
    <Suspense>
      <PaymentActions gift={gift} stage={stage} state={gift.state} />
    </Suspense>
  ) : null;
}
