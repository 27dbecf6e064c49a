import { CircleHelp, LifeBuoy } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { Pager, usePageNumber } from '#src/components/pager.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { ON_EACH_VISIT, useQueryState } from '#src/lib/use-query-state.ts';
import { TicketBadge } from './conversation.tsx';
import { useTicketsQuery } from './support-api.ts';

export function TicketsPage(): ReactElement {
  const { t } = useTranslation();
  const query = useQueryState(useTicketsQuery(usePageNumber(), ON_EACH_VISIT));
  return (
    <Page title={t('support.title')}>
      <Rows>
        <Row
          icon={CircleHelp}
          label={t('content.faqs')}
          detail={t('content.faqs_hint')}
          to="/faqs"
        />
      </Rows>
      <ButtonLink to="/support/new" look="main">
        {t('support.new')}
      </ButtonLink>
      <Loaded query={query}>
        {(page) =>
          page.total === 0 ? (
            <Hero icon={LifeBuoy} title={t('support.empty')} text={t('support.empty_text')} />
          ) : (
            <>
              <Rows>
                {page.data.map(({ _id, subject, status, updated_at }) => (
                  <Row
                    key={_id}
                    to={`/support/${_id}`}
                    label={subject}
                    detail={formatTime(updated_at)}
                    end={<TicketBadge status={status} />}
                  />
                ))}
              </Rows>
              <Pager of={page} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
