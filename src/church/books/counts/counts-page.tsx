import { Banknote, KeyRound, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { ShownCount } from '#common/books/api/count-fields.ts';
import { listCounts, setCountSettings, type CountKit } from '#common/books/api/counts.ts';
import { COUNT_STATUSES } from '#common/books/counts/sheet.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { ChurchPage } from '#src/church/church-page.tsx';
import { useChurch } from '#src/church/church-scope.tsx';
import { useHasDirectRole } from '#src/church/use-has-direct-role.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { SwitchField } from '#src/components/switch-field.tsx';
import { newId } from '#src/lib/new-id.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useSession } from '#src/lib/use-session.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { CashInHandStat, useCashInHand } from './cash-in-hand.tsx';
import { LocalCounts } from './local-counts.tsx';
import { ChoosePinDialog } from './pin-dialogs.tsx';
import { useCountKit } from './use-count-kit.ts';

function CountingChoices({ kit, refresh }: { kit: CountKit; refresh: () => void }): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const { church, at } = useChurch();
  const { user } = useSession();
  const [choosing, setChoosing] = useState(false);
  const hasPin = kit.counters.some(({ _id, has_pin }) => _id === user._id && has_pin);
  const chooseSms = (receipts_by_sms: boolean): void =>
    report(
      runMutation({ call: setCountSettings, body: { ...at, receipts_by_sms } }, refresh),
      t('staff.saved'),
    );
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <Rows>
        <Row
          icon={KeyRound}
          label={t(hasPin ? 'counts.change_pin' : 'counts.choose_pin')}
          detail={t('counts.pin_why')}
          onClick={() => setChoosing(true)}
        />
      </Rows>
      {church.permissions.manage_cash && (
        <div className="card px-4 py-2.5">
          <SwitchField
            label={t('counts.by_sms')}
            hint={t('counts.by_sms_hint')}
            checked={kit.receipts_by_sms}
            onChange={chooseSms}
          />
        </div>
      )}
      {choosing && <ChoosePinDialog onChosen={refresh} onClose={() => setChoosing(false)} />}
    </div>
  );
}

function Counts(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { church, at, pathTo } = useChurch();
  const own = useHasDirectRole(church);
  const kit = useCountKit(own ? church._id : undefined);
  const held = useCashInHand();
  const amount = (row: ShownCount, minor: number): string | false =>
    minor !== 0 && formatAmount(minor, row.currency);
  return (
    <>
      <div className="flex flex-col gap-3 sm:flex-row sm:items-center sm:justify-between">
        <ul className="sm:w-72">
          <CashInHandStat
            held={held}
            to={own && church.permissions.manage_cash ? pathTo('/cash') : undefined}
          />
        </ul>
        {own && (
          <Button
            look="main"
            icon={Plus}
            className="px-6"
            onClick={() => void navigate(pathTo(`/counts/${newId()}/edit`, { new: '1' }))}
          >
            {t('counts.new')}
          </Button>
        )}
      </div>
      <LocalCounts />
      <ResourceList
        label={t('home.church.menu.counts')}
        call={listCounts}
        scope={at}
        searchLabel={t('counts.search')}
        filters={['days', statusFilter(t, COUNT_STATUSES, (value) => t(`counts.status.${value}`))]}
        defaultSort="-date"
        exportable
        empty={{ icon: Banknote, title: t('counts.none'), text: t('counts.none_text') }}
        columns={[
          {
            title: t('gift.date'),
            sort: 'date',
            card: 'title',
            cell: (row) => (
              <RowLink to={pathTo(`/counts/${row._id}`)}>{formatDay(row.day)}</RowLink>
            ),
          },
          church.level !== 'assembly' && {
            title: t('home.church.title'),
            card: 'under',
            cell: (row) => row.church.name,
          },
          { title: t('counts.service'), card: 'under', cell: (row) => row.service },
          { title: t('counts.first'), card: 'hidden', cell: (row) => row.first?.name },
          { title: t('counts.second'), card: 'hidden', cell: (row) => row.second?.name },
          {
            title: t('counts.difference'),
            figure: true,
            cell: (row) => row.status !== 'draft' && amount(row, row.difference_minor),
          },
          {
            title: t('counts.banked'),
            figure: true,
            card: 'hidden',
            cell: (row) => amount(row, row.banked_minor),
          },
          {
            title: t('counts.giving'),
            sort: 'amount',
            amount: (row) => <strong>{formatMoney(row.giving_minor, row.currency)}</strong>,
          },
          {
            status: ({ status }) => (
              <Badge
                status={status === 'reversed' ? 'cancelled' : status}
                label={t(`counts.status.${status}`)}
              />
            ),
          },
        ]}
      />
      {kit.data && <CountingChoices kit={kit.data} refresh={kit.retry} />}
    </>
  );
}

export function CountsPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChurchPage title={t('home.church.menu.counts')} needs="count">
      <Counts />
    </ChurchPage>
  );
}
