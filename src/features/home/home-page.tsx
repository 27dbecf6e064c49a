import { ReceiptText } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Transaction } from '#common/api/member.ts';
import { DataAge } from '#src/components/data-age.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { useHistory } from '../history/history-api.ts';
import { Transactions } from '../history/transactions.tsx';
import { todayIn } from '../recurring/read-repeat.ts';
import { ClaimCard } from './claim-card.tsx';
import { GiveAgain } from './give-again.tsx';
import { LatestNews } from './latest-news.tsx';
import { NextEvent } from './next-event.tsx';
import { NextRecurring } from './next-recurring.tsx';
import { OnTheirWay } from './on-their-way.tsx';
import { YearCard } from './year-card.tsx';

const NO_ROWS: Transaction[] = [];

export function HomePage(): ReactElement {
  const { t } = useTranslation();
  const query = useHistory();
  const rows = query.data?.rows ?? NO_ROWS;
  const timeZone = rows[0]?.church.time_zone ?? 'UTC';
  const year = todayIn(timeZone).slice(0, 4);
  return (
    <Page title={t('home.title')} heading="wide_only" wide>
      <div className="grid grid-cols-1 items-start gap-x-8 gap-y-6 lg:grid-cols-2">
        <div className="flex flex-col gap-4 [@media(min-height:52rem)]:lg:sticky lg:top-6">
          <div className="-mt-3 -mb-4 flex h-4 justify-end">
            <DataAge since={query.unconfirmedSince} />
          </div>
          <OnTheirWay rows={rows} />
          <ClaimCard onClaimed={query.retry} />
          {rows.length > 0 && <YearCard rows={rows} year={year} />}
          {(query.data ?? query.failure) && <GiveAgain rows={rows} />}
          {(query.data ?? query.failure) && <NextRecurring />}
          {(query.data ?? query.failure) && <NextEvent />}
          {(query.data ?? query.failure) && <LatestNews />}
        </div>
        <div className="flex flex-col gap-4">
          <Loaded query={{ ...query, staleSince: undefined }}>
            {() =>
              rows.length === 0 ? (
                <Hero
                  icon={ReceiptText}
                  tone="neutral"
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
