import { useTranslation } from 'react-i18next';
import type { ChurchOfferingType, listChurchTypes } from '#common/api/church-profile.ts';
import { MAX_PAGE_SIZE } from '#common/api/wire.ts';
import { nameIn } from '#common/languages.ts';
import type { Page } from '#common/api/fields.ts';
import type { Fresh } from '#src/lib/use-fresh.ts';
import type { Filter } from '#src/staff/filter-bar.tsx';
import { useKept } from '#src/staff/use-ask.ts';
import { useChurch } from '../church-scope.tsx';

/** The offering types that a church takes, or once took. */
export function useChurchTypes(): Fresh<Page<ChurchOfferingType>> {
  return useKept<typeof listChurchTypes>({
    method: 'GET',
    path: 'church/offering-types',
    query: { ...useChurch().at, limit: MAX_PAGE_SIZE },
  });
}

/** The filters that the list and the report share. */
export function useGiftFilters(): Filter[] {
  const { t, i18n } = useTranslation();
  const types = useChurchTypes().data?.data ?? [];
  return [
    'days',
    {
      name: 'offering_type_id',
      label: t('give.offering_type'),
      choices: types.map(({ _id, names }) => ({ value: _id, label: nameIn(names, i18n.language) })),
    },
    {
      name: 'method',
      label: t('gift.method'),
      choices: (['mobile_money', 'card'] as const).map((value) => ({
        value,
        label: t(`give.method.${value}`),
      })),
    },
  ];
}
