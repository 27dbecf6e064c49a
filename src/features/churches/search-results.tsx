import { SearchX } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Hero } from '#src/components/hero.tsx';
import { LoadFailure } from '#src/components/load-failure.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import type { Failure } from '#src/offline/exchange.ts';
import { ChurchList, giveLink } from './church-list.tsx';
import { churchesApi } from './churches-api.ts';

const TYPING_PAUSE_MS = 250;

export function SearchResults({ typed }: { typed: string }): ReactElement {
  const { t } = useTranslation();
  const [query, setQuery] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, error, isError, refetch } = churchesApi.useSearchChurchesQuery(
    { q: query, kind: 'churches' },
    {
      skip: query === '',
    },
  );

  if (isError) return <LoadFailure failure={error as Failure} onRetry={() => void refetch()} />;
  if (!data) return <Skeleton />;
  if (data.total === 0) {
    return <Hero icon={SearchX} title={t('churches.none_title')} text={t('churches.none_text')} />;
  }
  return (
    <>
      <ChurchList churches={data.data} linkTo={giveLink} />
      {data.total > data.data.length && (
        <p className="text-center text-sm text-soft">{t('churches.more')}</p>
      )}
    </>
  );
}
