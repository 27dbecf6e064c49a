import { CalendarSync } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { isClosed } from '#common/giving/recurring/plans.ts';
import { buttonClass } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { Rows } from '#src/components/rows.tsx';
import { GiftRow } from '../gifts/gift-row.tsx';
import { useOpenGifts } from '../gifts/use-gifts.ts';
import { ChargeWarning } from './plan-notices.tsx';
import { PlanRow } from './plan-row.tsx';
import { usePlans, type PlanView } from './use-plans.ts';

function Group({ title, views }: { title?: string; views: PlanView[] }): ReactElement | null {
  if (views.length === 0) return null;
  return (
    <Rows title={title}>
      {views.map((view) => (
        <PlanRow key={view.plan._id} view={view} />
      ))}
    </Rows>
  );
}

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
              <Group views={views.filter(({ plan }) => !isClosed(plan.status))} />
              <Group
                title={t('gift.list.earlier')}
                views={views.filter(({ plan }) => isClosed(plan.status))}
              />
            </>
          )
        }
      </Loaded>
      <Link to="/give?repeat" className={buttonClass('main')}>
        {t('recurring.set_up')}
      </Link>
    </Page>
  );
}
