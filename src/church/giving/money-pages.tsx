import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { ChurchGift } from '#common/giving/api/church-transactions.ts';
import { ChurchPage } from '#src/church/church-page.tsx';
import { GiftCredit, WalletsWaiting } from '#src/church/members/gift-credit.tsx';
import { DisputeList } from '#src/staff/giving/dispute-list.tsx';
import { GiftDetails } from '#src/staff/giving/gift-details.tsx';
import { GiftList } from '#src/staff/giving/gift-list.tsx';
import { GivingReport } from '#src/staff/giving/giving-report.tsx';
import { PlanList } from '#src/staff/giving/plan-list.tsx';
import { SettlementDetails } from '#src/staff/giving/settlement-details.tsx';
import { SettlementList } from '#src/staff/giving/settlement-list.tsx';

const creditOf = (gift: ChurchGift): ReactElement => <GiftCredit key={gift._id} gift={gift} />;

export function TransactionsPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChurchPage title={t('home.church.menu.transactions')} needs="view_transactions">
      <WalletsWaiting />
      <GiftList emptyText={t('church.no_gifts')} />
    </ChurchPage>
  );
}

export function TransactionPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChurchPage title={t('church.transaction')} needs="view_transactions">
      <GiftDetails about={creditOf} />
    </ChurchPage>
  );
}

export function ReportPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChurchPage title={t('home.church.menu.reports')} needs="view_transactions">
      <GivingReport />
    </ChurchPage>
  );
}

export function SettlementsPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChurchPage title={t('home.church.menu.settlements')} needs="view_settlements">
      <SettlementList emptyText={t('church.no_settlements_text')} />
    </ChurchPage>
  );
}

export function SettlementPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChurchPage title={t('church.settlement')} needs="view_settlements">
      <SettlementDetails explain={(flag) => t(`church.flag_text.${flag}`)} />
    </ChurchPage>
  );
}

export function ChurchPlansPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChurchPage title={t('church.recurring_offerings')} needs="view_transactions">
      <PlanList />
    </ChurchPage>
  );
}

export function DisputesPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChurchPage title={t('home.church.menu.disputes')} needs="view_transactions">
      <p className="max-w-3xl text-sm text-soft">
        {t('church.disputes_text')}{' '}
        <Link to="/support/new" className="font-semibold text-accent underline">
          {t('church.write_to_support')}
        </Link>
      </p>
      <DisputeList />
    </ChurchPage>
  );
}
