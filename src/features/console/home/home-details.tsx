import { Newspaper, ReceiptText } from 'lucide-react';
import { useDeferredValue, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Transaction } from '#common/giving/api/member.ts';
import { Hero } from '#src/components/hero.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { usePublishedContent } from '#src/features/console/content/content-api.ts';
import { yearsWithGiving } from '#src/features/giving/history/history-years.ts';
import { Transactions } from '#src/features/giving/history/transactions.tsx';
import { NextEvent } from './next-event.tsx';
import { NextRecurring } from './next-recurring.tsx';
import { RollLinkCard } from './roll-link-card.tsx';
import { useAllQueriesLoaded } from './use-all-queries-loaded.ts';
import { YearCard } from './year-card.tsx';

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

function Gifts({ rows }: { rows: Transaction[] }): ReactElement {
  const { t } = useTranslation();
  const [year] = yearsWithGiving(rows);
  if (rows.length === 0)
    return <Hero icon={ReceiptText} title={t('gift.list.empty_title')} text={t('home.empty')} />;
  return (
    <>
      {year && <YearCard rows={rows} year={year} />}
      <Transactions rows={rows} />
    </>
  );
}

/** All of the home page below Give again and the tithe card. `rows` is absent if her gifts could not be had. */
export function HomeDetails({ rows }: { rows: Transaction[] | undefined }): ReactElement {
  // The cards are mounted at once, though unseen, so that they all load side by side.
  const arrived = useAllQueriesLoaded();
  // The chart and the list are long to draw, and a deferred value is drawn in short slices.
  const listed = useDeferredValue(arrived ? rows : undefined);
  return (
    <>
      <div hidden={!arrived} className="flex flex-col gap-4 lg:row-start-2">
        <RollLinkCard hasGifts={Boolean(rows?.length)} />
        <NextRecurring />
        <NextEvent />
        <LatestNews />
      </div>
      <div className="flex flex-col gap-4 lg:col-start-2 lg:row-span-2 lg:row-start-1">
        {listed && <Gifts rows={listed} />}
      </div>
    </>
  );
}
