import { ChevronLeft } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { DataAge } from '#src/components/data-age.tsx';
import { LoadFailure } from '#src/components/load-failure.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { useQueryState } from '#src/lib/use-query-state.ts';
import { ChurchList, giveLink } from './church-list.tsx';
import { churchesApi } from './churches-api.ts';

const STEPS = [
  'churches.choose_area',
  'churches.choose_district',
  'churches.choose_assembly',
] as const;

function searchFor(path: string[]): string {
  return `?${new URLSearchParams(path.map((id) => ['in', id])).toString()}`;
}

/** Area, then district, then assembly. The path is in the address, so Back goes up a level. */
export function BrowseTree(): ReactElement {
  const { t } = useTranslation();
  const path = useSearchParams()[0].getAll('in');
  const { data, failure, staleSince, retry } = useQueryState(
    churchesApi.useChurchesUnderQuery(path.at(-1)),
  );
  const churches = data?.data.filter((church) => church.level !== 'hq');
  const linkTo = (church: PublicChurch): string | null =>
    church.level === 'assembly' ? giveLink(church) : searchFor([...path, church._id]);

  return (
    <section className="flex flex-col gap-3">
      <div className="flex min-h-12 items-center justify-between gap-2">
        <h2 className="font-semibold">{t(STEPS[path.length] ?? 'churches.choose_assembly')}</h2>
        {path.length > 0 && (
          <ButtonLink to={{ search: searchFor(path.slice(0, -1)) }} look="quiet" icon={ChevronLeft}>
            {t('shell.back')}
          </ButtonLink>
        )}
      </div>
      {failure && <LoadFailure failure={failure} onRetry={retry} />}
      {!failure && !churches && <Skeleton />}
      {churches?.length === 0 && <p className="card p-4 text-soft">{t('churches.empty')}</p>}
      {churches && churches.length > 0 && <ChurchList churches={churches} linkTo={linkTo} />}
      <DataAge since={staleSince} />
    </section>
  );
}
