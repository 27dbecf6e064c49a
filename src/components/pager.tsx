import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import type { Page } from '#common/platform/api/fields.ts';
import { ButtonLink } from './button.tsx';

/** The page of a list is in the address, so that Back and a reload keep it. */
export function usePageNumber(): number {
  return Math.max(1, Math.trunc(Number(useSearchParams()[0].get('page'))) || 1);
}

export function Pager({ of: { page, limit, total } }: { of: Page<unknown> }): ReactElement | null {
  const { t } = useTranslation();
  if (page === 1 && total <= limit) return null;
  return (
    <div className="flex gap-2 *:grow">
      {page > 1 && <ButtonLink to={`?page=${page - 1}`}>{t('home.newer')}</ButtonLink>}
      {page * limit < total && <ButtonLink to={`?page=${page + 1}`}>{t('home.older')}</ButtonLink>}
    </div>
  );
}
