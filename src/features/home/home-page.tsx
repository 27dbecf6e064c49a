import { CalendarClock, ReceiptText } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { listOwnTransactions } from '#common/api/member.ts';
import { formatDay } from '#common/days.ts';
import { nameIn } from '#common/languages.ts';
import { formatMoney } from '#common/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { buttonClass } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { Pager, usePageNumber } from '#src/components/pager.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { api, cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useFresh } from '#src/lib/use-fresh.ts';
import { OpenGifts } from '../gifts/open-gifts.tsx';
import { ClaimCard } from './claim-card.tsx';

const { useTransactionsQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    transactions: build.query(
      cached<typeof listOwnTransactions, number>(
        (page) => ({ method: 'GET', path: 'member/transactions', query: { page } }),
        'notifications',
      ),
    ),
  }),
});

function GiveLink(): ReactElement {
  const { t } = useTranslation();
  return (
    <Link to="/give" className={buttonClass('main')}>
      {t('shell.welcome.start')}
    </Link>
  );
}

export function HomePage(): ReactElement {
  const { t, i18n } = useTranslation();
  const query = useFresh(useTransactionsQuery(usePageNumber(), ON_EACH_VISIT));
  return (
    <Page title={t('home.title')}>
      <OpenGifts />
      <ClaimCard onClaimed={query.retry} />
      <GiveLink />
      <Loaded query={query}>
        {(page) =>
          page.total === 0 ? (
            <Hero
              icon={ReceiptText}
              tone="neutral"
              title={t('gift.list.empty_title')}
              text={t('home.empty')}
            />
          ) : (
            <>
              <Rows>
                {page.data.map(
                  ({ _id, reference, status, total_minor, currency, church, gift_day, lines }) => (
                    <Row
                      key={_id}
                      to={`/give/${reference}`}
                      label={lines.map(({ names }) => nameIn(names, i18n.language)).join(', ')}
                      detail={`${formatDay(gift_day)} · ${church.name}`}
                      end={
                        <span className="flex shrink-0 flex-col items-end font-semibold tabular-nums">
                          {formatMoney(total_minor, currency)}{' '}
                          {status !== 'success' && (
                            <Badge status={status} label={t(`home.status.${status}`)} />
                          )}
                        </span>
                      }
                    />
                  ),
                )}
              </Rows>
              <Pager of={page} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

export function RecurringPage(): ReactElement {
  const { t } = useTranslation();
  const title = t('home.recurring.title');
  return (
    <Page title={title} heading="own">
      <Hero
        as="h1"
        icon={CalendarClock}
        tone="neutral"
        title={title}
        text={t('home.recurring.text')}
      />
      <GiveLink />
    </Page>
  );
}
