import { useDeferredValue, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Transaction } from '#common/giving/api/member.ts';
import { DataAge } from '#src/components/data-age.tsx';
import { LoadFailure } from '#src/components/load-failure.tsx';
import { Page } from '#src/components/page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { useHistory } from '#src/features/giving/history/history-api.ts';
import { useSavedMethods } from '#src/features/payments/methods-api.ts';
import { useSession } from '#src/lib/use-session.ts';
import { ClaimCard } from './claim-card.tsx';
import { GiveAgain } from './give-again.tsx';
import { greetingFor } from './greeting.ts';
import { HomeDetails } from './home-details.tsx';
import { LatestTitheCard } from './latest-tithe-card.tsx';
import { NewYearThanks } from './new-year-thanks.tsx';
import { UnfinishedGifts } from './unfinished-gifts.tsx';

const NO_ROWS: Transaction[] = [];

export function HomePage(): ReactElement {
  const { t } = useTranslation();
  const { name } = useSession().user;
  const [openedAt] = useState(() => new Date());
  const query = useHistory();
  const methods = useSavedMethods();
  const { data: history, failure } = query;
  const rows = history?.rows ?? NO_ROWS;
  // Both are awaited, so that nothing moves, and Give again's method does not change under her thumb.
  const ready =
    (history ?? failure) !== undefined && (methods.data ?? methods.failure) !== undefined;
  // What lies below the first screen is drawn once that has been painted.
  const painted = useDeferredValue(ready, false);

  return (
    <Page title={t('home.menu')} heading="own" wide>
      <div className="relative">
        <h1 className="text-2xl font-bold tracking-tight">{greetingFor(t, name, openedAt)}</h1>
        <div className="absolute -bottom-4 flex h-4">
          <DataAge since={query.unconfirmedSince} />
        </div>
      </div>
      {!ready && <Skeleton />}
      <div
        hidden={!ready}
        className="grid grid-cols-1 grid-rows-[auto_1fr] items-start gap-x-8 gap-y-4 lg:grid-cols-2"
      >
        <div className="flex flex-col gap-3">
          <UnfinishedGifts rows={rows} />
          <ClaimCard onClaimed={query.retry} />
          <NewYearThanks rows={rows} />
          <GiveAgain rows={rows} saved={methods.data?.data ?? []} />
          {history && <LatestTitheCard history={history} />}
          {failure && <LoadFailure failure={failure} onRetry={query.retry} />}
        </div>
        {painted && <HomeDetails rows={history?.rows} />}
      </div>
    </Page>
  );
}
