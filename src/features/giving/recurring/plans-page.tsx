import { CalendarSync } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { isClosed } from '#common/giving/recurring/plans.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { Rows } from '#src/components/rows.tsx';
import { GiftRow } from '../gifts/gift-row.tsx';
import { useOpenGifts } from '../gifts/use-gifts.ts';
import { ChargeWarning } from './plan-notices.tsx';
import { PlanRows } from './plan-row.tsx';
import { usePlans } from './use-plans.ts';

export function PlansPage(): ReactElement {
  const { t } = useTranslation();
  const query = usePlans();
  // These will begin one as soon as they are sent.
  const unsent = useOpenGifts().filter(({ terms, state }) => terms?.recurring && !state);
  return (
    <Page title={t('recurring.list_title')}>
      <Loaded query={query} ageFirst>
        {(views) =>
          views.length + unsent.length === 0 ? (
            <Hero
              icon={CalendarSync}
              title={t('recurring.empty')}
              text={t('recurring.empty_text')}
            />
          ) : (
            <>
              {views.map((view) => (
                <ChargeWarning key={view.plan._id} view={view} />
              ))}
              {unsent.length > 0 && (
                <Rows title={t('recurring.waiting_badge')}>
                  {unsent.map((gift) => (
                    <li key={gift.key}>
                      <GiftRow gift={gift} />
                    </li>
                  ))}
                </Rows>
              )}
              <PlanRows views={views.filter(({ plan }) => !isClosed(plan.status))} />
              <PlanRows
                title={t('gift.list.earlier')}
                views={views.filter(({ plan }) => isClosed(plan.status))}
              />
            </>
          )
        }
      </Loaded>
      <ButtonLink to="/give?repeat" look="main">
        {t('recurring.set_up')}
      </ButtonLink>
    </Page>
  );
}
