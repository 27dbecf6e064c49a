import { ReceiptText } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listAllGifts } from '#common/console/api/admin-money.ts';
import { listChurchGifts } from '#common/giving/api/church-transactions.ts';
import { GIFT_CHANNELS } from '#common/giving/gifts.ts';
import { statusChoices } from '#src/features/giving/history/describe-given.ts';
import { choicesOf } from '#src/staff/choices.ts';
import type { Filter } from '../filter-bar.tsx';
import { ResourceList } from '../resource-list.tsx';
import { statusInWords, useGiftColumns } from './gift-columns.tsx';
import { GiftTotals } from './gift-totals.tsx';
import { useMoneyScope } from './money-scope.ts';
import { useGiftFilters } from './use-gift-filters.ts';

export function GiftList({ emptyText }: { emptyText: string }): ReactElement {
  const { t } = useTranslation();
  const { api, at, may } = useMoneyScope();
  const columns = useGiftColumns(true);
  const filters: Filter[] = [
    ...useGiftFilters(),
    {
      name: 'status',
      label: t('history.status'),
      choices: statusChoices(t, (status) => statusInWords(t, status)),
    },
    {
      name: 'channel',
      label: t('church.channel'),
      choices: choicesOf(GIFT_CHANNELS, (value) => t(`church.channels.${value}`)),
    },
    {
      name: 'refund',
      label: t('church.refunds'),
      choices: choicesOf(['any', 'open', 'owed'], (value) => t(`church.with_refund.${value}`)),
    },
    {
      name: 'settled',
      label: t('church.settlement'),
      choices: [{ value: 'false', label: t('church.unsettled') }],
    },
  ];
  const title = t('home.church.menu.transactions');
  return (
    <ResourceList
      label={title}
      call={{ church: listChurchGifts, admin: listAllGifts }[api]}
      scope={at}
      searchLabel={t(may.view_givers ? 'church.search_gifts_and_givers' : 'church.search_gifts')}
      filters={filters}
      defaultSort="-date"
      columns={columns}
      summary={(chosen) => <GiftTotals chosen={chosen} />}
      exportable
      empty={{ icon: ReceiptText, title: t('gift.list.empty_title'), text: emptyText }}
    />
  );
}
