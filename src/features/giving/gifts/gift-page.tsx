import { Ban, SearchX } from 'lucide-react';
import { useCallback, useEffect, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useParams } from 'react-router-dom';
import { ButtonLink } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { LoadFailure } from '#src/components/load-failure.tsx';
import { Page } from '#src/components/page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { useLiveQuery } from '#src/lib/use-live-query.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import { currentOwner, GUEST } from '#src/offline/current-session.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { adoptGift, findGift, refreshGift } from '#src/offline/outbox.ts';
import { readReference } from './gift-stage.ts';
import { GiftStatus } from './gift-status.tsx';

/** Undefined while it is being read; null if this device has no such gift. */
type Found = OutboxGift | null | undefined;

function WithoutGift({ gift }: { gift: Found }): ReactElement {
  const { t } = useTranslation();
  const reportWrite = useReportStorageFailure();
  if (gift?.failure?.kind === 'unanswered') {
    return (
      <LoadFailure failure={gift.failure} onRetry={() => reportWrite(refreshGift(gift.key))} />
    );
  }
  if (gift !== null && !gift?.failure && !gift?.state) return <Skeleton />;
  const cancelled = gift?.state !== undefined;
  return (
    <>
      <Hero
        icon={cancelled ? Ban : SearchX}
        title={t(cancelled ? 'gift.stage.cancelled.title' : 'gift.not_found')}
        text={t(cancelled ? 'gift.stage.cancelled.text' : 'errors.gift_not_found')}
      />
      <ButtonLink to="/give" look="main">
        {t('give.title')}
      </ButtonLink>
    </>
  );
}

function GiftScreen({ gift }: { gift: Found }): ReactElement {
  const { t } = useTranslation();
  const key = gift?.key;
  useEffect(() => {
    if (key !== undefined) refreshGift(key).catch(() => undefined);
  }, [key]);
  if (gift?.summary) return <GiftStatus gift={gift} summary={gift.summary} />;
  return (
    <Page title={t('gift.your_gift')} heading="wide_only">
      <WithoutGift gift={gift} />
    </Page>
  );
}

/** A gift by its place in this device's outbox, which it has before it has a reference. */
export function SavedGiftPage(): ReactElement {
  const key = Number(useParams().key) || 0;
  const find = useCallback(async () => (await findGift({ key })) ?? null, [key]);
  return <GiftScreen gift={useLiveQuery<Found>(find, null)} />;
}

/** A gift by its reference: from an SMS or a receipt, or back from the checkout page. */
export function LinkedGiftPage(): ReactElement {
  const reference = readReference(useParams().reference);
  // A gateway may put its own query after it.
  const secret = /^#(\w{1,60})/u.exec(useLocation().hash)?.[1];
  // Back must not take the next person on a shared phone to a receipt that a member had open.
  const { openedBy = GUEST } = (history.state ?? {}) as { openedBy?: string };
  const foreign = openedBy !== GUEST && openedBy !== currentOwner();
  const find = useCallback(
    async () => (foreign ? null : findGift({ reference })),
    [reference, foreign],
  );
  useEffect(() => {
    if (foreign) return;
    history.replaceState({ ...(history.state as object), openedBy: currentOwner() }, '');
    adoptGift(reference, secret).catch(() => undefined);
  }, [reference, secret, foreign]);
  return <GiftScreen gift={useLiveQuery<Found>(find, null)} />;
}
