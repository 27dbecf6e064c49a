import { Pause, Pencil, Play } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { isClosed, isFault } from '#common/giving/recurring/plans.ts';
import { formatDay } from '#common/platform/days.ts';
import { nameIn } from '#common/platform/languages.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { sumLines } from '#common/platform/money/split.ts';
import { AmountHeading } from '#src/components/amount-heading.tsx';
import { Button, buttonClass } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Facts, type Fact } from '#src/components/facts.tsx';
import { Page } from '#src/components/page.tsx';
import { PushOffer } from '#src/features/identity/notifications/push-offer.tsx';
import { describeMethod } from '#src/features/payments/describe-method.ts';
import { formatClock } from '#src/lib/format-clock.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import type { PlanOrder } from '#src/offline/database.ts';
import { PaymentMethodNotice } from './payment-method-notice.tsx';
import { NextDates, PlanHistory } from './plan-dates.tsx';
import { PlanNotices } from './plan-notices.tsx';
import { PlanBadge } from './plan-row.tsx';
import { queueOrder, pendingStatus, type PlanView } from './use-plans.ts';
import { WithPlan } from './with-plan.tsx';

function Summary({ view }: { view: PlanView }): ReactElement {
  const { t, i18n } = useTranslation();
  const { plan } = view;
  const money = (amountMinor: number): string => formatMoney(amountMinor, plan.currency);
  const feeMinor = plan.total_minor - sumLines(plan.lines);
  return (
    <section className="card px-4 pt-4">
      <AmountHeading badge={<PlanBadge view={view} />} amount={money(plan.total_minor)}>
        <p className="font-medium">
          {t(`recurring.frequency.${plan.frequency}`)} · {plan.church.name}
        </p>
      </AmountHeading>
      <Facts
        rows={[
          ...plan.lines.map((line): Fact => [
            nameIn(line.names, i18n.language),
            money(line.amount_minor),
          ]),
          [t('gift.covered_fee'), feeMinor > 0 && money(feeMinor)],
        ]}
      />
      <Facts
        rows={[
          [t('gift.method'), describeMethod(t, plan.method)],
          [t('recurring.start'), formatDay(plan.start_day)],
          [t('recurring.end'), plan.end_day && formatDay(plan.end_day)],
          [t('recurring.time'), formatClock(plan.time)],
          [t('give.note'), plan.note],
        ]}
      />
    </section>
  );
}

function Actions({ view }: { view: PlanView }): ReactElement | null {
  const { t } = useTranslation();
  const reportWrite = useReportStorageFailure();
  const [asking, setAsking] = useState<'cancel' | 'resume'>();
  const close = (): void => setAsking(undefined);
  const { _id: id, first_gift: firstGift, problem } = view.plan;
  const status = pendingStatus(view);
  const order = (action: PlanOrder['action']): void => reportWrite(queueOrder(id, action));
  if (isClosed(status)) return null;
  const mustEdit = isFault(problem) && problem !== 'declined' && problem !== 'account_inactive';
  return (
    <div className="grid grid-cols-2 gap-2">
      {firstGift && (
        <Link to={`/give/${firstGift}`} className={`${buttonClass('main')} col-span-2`}>
          {t('recurring.open_first')}
        </Link>
      )}
      {!firstGift && problem !== 'giver_died' && (
        <Link
          to="edit"
          className={mustEdit ? `${buttonClass('main')} col-span-2` : buttonClass('plain')}
        >
          <Pencil className="size-5 shrink-0" />
          {t('recurring.edit')}
        </Link>
      )}
      {status === 'active' && (
        <Button icon={Pause} onClick={() => order('pause')}>
          {t('recurring.pause')}
        </Button>
      )}
      {status === 'paused' && !mustEdit && problem !== 'giver_died' && (
        <Button icon={Play} onClick={() => setAsking('resume')}>
          {t('recurring.resume')}
        </Button>
      )}
      <Button look="quiet" className="col-span-2" onClick={() => setAsking('cancel')}>
        {t('recurring.cancel')}
      </Button>
      {asking === 'resume' && (
        <Confirm
          title={t('recurring.resume_title')}
          text={t('recurring.resume_text', {
            amount: formatMoney(view.plan.total_minor, view.plan.currency),
          })}
          look="main"
          action={t('recurring.resume_confirm')}
          onConfirm={() => order('resume')}
          onClose={close}
        />
      )}
      {asking === 'cancel' && (
        <Confirm
          title={t('recurring.cancel_title')}
          text={t('recurring.cancel_text')}
          action={t('recurring.cancel_confirm')}
          onConfirm={() => order('cancel')}
          onClose={close}
        />
      )}
    </div>
  );
}

export function PlanPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <Page title={t('recurring.title')}>
      <WithPlan>
        {(view) => (
          <>
            <PlanNotices view={view} />
            <Summary view={view} />
            <Actions view={view} />
            <NextDates view={view} />
            {pendingStatus(view) === 'active' && (
              <>
                <PaymentMethodNotice byCard={view.plan.method.kind === 'card'} />
                <PushOffer />
              </>
            )}
            <PlanHistory plan={view.plan} />
          </>
        )}
      </WithPlan>
    </Page>
  );
}
