import { ReceiptText } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { listChurchGifts } from '#common/api/church-transactions.ts';
import { GIFT_STATUSES } from '#common/gifts.ts';
import type { Filter } from '#src/staff/filter-bar.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { ChurchPage } from '../church-page.tsx';
import { useChurch } from '../church-scope.tsx';
import { statusInWords, useGiftColumns } from './gift-columns.tsx';
import { GiftTotals } from './gift-totals.tsx';
import { useGiftFilters } from './use-gift-filters.ts';

export function TransactionsPage(): ReactElement {
  const { t } = useTranslation();
  const { church, at } = useChurch();
  const columns = useGiftColumns(true);
  const filters: Filter[] = [
    ...useGiftFilters(),
    {
      name: 'status',
      label: t('history.status'),
      choices: GIFT_STATUSES.map((value) => ({ value, label: statusInWords(t, value) })),
    },
    {
      name: 'refund',
      label: t('church.refunds'),
      choices: (['any', 'open', 'owed'] as const).map((value) => ({
        value,
        label: t(`church.with_refund.${value}`),
      })),
    },
    {
      name: 'settled',
      label: t('church.settlement'),
      choices: [{ value: 'false', label: t('church.unsettled') }],
    },
  ];
  const title = t('home.church.menu.transactions');
  return (
    <ChurchPage title={title} needs="view_transactions">
      <ResourceList<typeof listChurchGifts>
        label={title}
        path="church/transactions"
        scope={at}
        searchLabel={t(
          church.permissions.view_givers ? 'church.search_gifts_and_givers' : 'church.search_gifts',
        )}
        filters={filters}
        defaultSort="-date"
        columns={columns}
        summary={(chosen) => <GiftTotals chosen={chosen} />}
        exportable
        empty={{ icon: ReceiptText, title: t('gift.list.empty_title'), text: t('church.no_gifts') }}
      />
    </ChurchPage>
  );
}
