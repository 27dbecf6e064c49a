import { useTranslation } from 'react-i18next';
import { listChurchTypes } from '#common/churches/api/church-profile.ts';
import { listGivenTypes } from '#common/console/api/admin-money.ts';
import { DIRECT_METHODS } from '#common/giving/gifts.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { nameIn } from '#common/platform/languages.ts';
import { describeGiven } from '#src/features/giving/history/describe-given.ts';
import { choicesOf } from '#src/staff/choices.ts';
import type { Filter } from '../filter-bar.tsx';
import { useOfflineStaffQuery } from '../staff-queries.ts';
import { useMoneyScope } from './money-scope.ts';

/** The filters that the list and the report share. */
export function useGiftFilters(): Filter[] {
  const { t, i18n } = useTranslation();
  const { api, at, churchFilter } = useMoneyScope();
  const types =
    useOfflineStaffQuery({
      call: { church: listChurchTypes, admin: listGivenTypes }[api],
      query: { ...at, limit: MAX_PAGE_SIZE },
    }).data?.data ?? [];
  return [
    ...churchFilter,
    'days',
    {
      name: 'offering_type_id',
      label: t('give.offering_type'),
      choices: types.map(({ _id, names }) => ({ value: _id, label: nameIn(names, i18n.language) })),
    },
    {
      name: 'method',
      label: t('gift.method'),
      choices: choicesOf(['mobile_money', 'card', ...DIRECT_METHODS], (value) =>
        describeGiven(t, { kind: value }),
      ),
    },
  ];
}
