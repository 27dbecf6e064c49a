import { SearchX } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import { Hero } from '#src/components/hero.tsx';
import { LoadFailure } from '#src/components/load-failure.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { usePlans, type PlanView } from './use-plans.ts';

/** The plan that the address names, from the device, with its loading and missing states. */
export function WithPlan({ children }: { children: (view: PlanView) => ReactNode }): ReactElement {
  const { t } = useTranslation();
  const { id } = useParams();
  const query = usePlans();
  return (
    <Loaded query={query} ageFirst>
      {(views) => {
        const view = views.find(({ plan }) => plan._id === id);
        if (view) return children(view);
        if (query.staleSince !== undefined)
          return <LoadFailure failure={{ kind: 'unanswered' }} onRetry={query.retry} />;
        if (!query.confirmed) return <Skeleton />;
        return (
          <Hero
            icon={SearchX}
            title={t('auth.refusal.not_found.title')}
            text={t('errors.plan_not_found')}
          />
        );
      }}
    </Loaded>
  );
}
