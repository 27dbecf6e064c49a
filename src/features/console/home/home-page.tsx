import { Newspaper, ReceiptText } from 'lucide-react';
import { useDeferredValue, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Transaction } from '#common/giving/api/member.ts';
import { DataAge } from '#src/components/data-age.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { usePublishedContent } from '#src/features/console/content/content-api.ts';
import { useHistory } from '#src/features/giving/history/history-api.ts';
import { Transactions } from '#src/features/giving/history/transactions.tsx';
import { todayIn } from '#src/lib/format-time.ts';
import { ClaimCard } from './claim-card.tsx';
import { GiveAgain } from './give-again.tsx';
import { NextEvent } from './next-event.tsx';
import { NextRecurring } from './next-recurring.tsx';
import { RollLinkCard } from './roll-link-card.tsx';
import { UnfinishedGifts } from './unfinished-gifts.tsx';
import { useAllQueriesLoaded } from './use-all-queries-loaded.ts';
import { YearCard } from './year-card.tsx';

const NO_ROWS: Transaction[] = [];

/** Showing it also puts the latest posts on the device, to be read with no network. */
function LatestNews(): ReactElement | null {
  const { t } = useTranslation();
  const latest = usePublishedContent('blogs').data?.data[0];
  if (!latest) return null;
  return (
    <Rows>
      <Row
        icon={Newspaper}
        label={t('content.news')}
        detail={<span lang={latest.language}>{latest.title}</span>}
        to="/news"
      />
    </Rows>
  );
}

export function HomePage(): ReactElement {
  const { t } = useTranslation();
  const query = useHistory();
  // The chart and the list are long to draw, and a deferred value is drawn in short slices.
  const data = useDeferredValue(query.data);
  const rows = data?.rows ?? NO_ROWS;
  // The cards are mounted at once, though unseen, so that they all load side by side.
  const arrived = useAllQueriesLoaded((data ?? query.failure) !== undefined);
  const year = todayIn(rows[0]?.church.time_zone ?? 'UTC').slice(0, 4);

  return (
    <Page title={t('home.title')} heading="wide_only" wide>
      <div className="grid grid-cols-1 items-start gap-x-8 gap-y-6 lg:grid-cols-2">
        <div className="flex flex-col gap-4 [@media(min-height:52rem)]:lg:sticky lg:top-6">
          <div className="-mt-3 -mb-4 flex h-4 justify-end">
            <DataAge since={query.unconfirmedSince} />
          </div>
          <UnfinishedGifts rows={rows} />
          <ClaimCard onClaimed={query.retry} />
          {!arrived && <Skeleton />}
          <div hidden={!arrived} className="contents">
            {rows.length > 0 && <YearCard rows={rows} year={year} />}
            <GiveAgain rows={rows} />
            <RollLinkCard hasGifts={rows.length > 0} />
            <NextRecurring />
            <NextEvent />
            <LatestNews />
          </div>
        </div>
        <div hidden={!arrived} className="flex flex-col gap-4">
          <Loaded query={{ ...query, data, staleSince: undefined }}>
            {() =>
              rows.length === 0 ? (
                <Hero
                  icon={ReceiptText}
                  title={t('gift.list.empty_title')}
                  text={t('home.empty')}
                />
              ) : (
                <Transactions rows={rows} thisYear={year} />
              )
            }
          </Loaded>
        </div>
      </div>
    </Page>
  );
}
