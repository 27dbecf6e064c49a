import { RefreshCw, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  approvePayoutChange,
  checkSubaccount,
  declinePayoutChange,
  type AdminChurchDetail,
} from '#common/churches/api/admin-churches.ts';
import type { PayoutChange } from '#common/churches/api/church-profile.ts';
import { Button } from '#src/components/button.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Notice } from '#src/components/notice.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { PayoutFacts } from '#src/staff/church-facts.tsx';
import { useToast } from '#src/staff/mutation-feedback.ts';
import { Panel } from '#src/staff/panel.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { Decision } from './decision.tsx';

export function PayoutAccountPanel({
  church: { _id: id, payout_account: account, subaccount },
}: {
  church: AdminChurchDetail;
}): ReactElement | null {
  const { t } = useTranslation();
  const report = useReportFailure();
  const toast = useToast();
  const can = useCan();
  if (!subaccount) return null;
  const { code, verified } = subaccount;
  const check = (): void =>
    report(
      runMutation({ call: checkSubaccount, params: { id } }, (church) =>
        toast(t(church.subaccount_verified ? 'tree.now_verified' : 'tree.still_unverified')),
      ),
    );
  return (
    <Panel title={t('onboarding.payout_account')}>
      <div>
        {account && <PayoutFacts account={account} />}
        <Facts
          rows={[
            [
              t('tree.subaccount'),
              verified === null
                ? t('tree.not_asked')
                : t(verified ? 'tree.verified' : 'tree.not_verified'),
            ],
          ]}
        />
      </div>
      {verified === false && (
        <Notice tone="waiting" icon={TriangleAlert}>
          {t('approval.unverified', { code })}
        </Notice>
      )}
      {!verified && can('Church:CanApprove', id) && (
        <Button icon={RefreshCw} className="self-start text-sm" onClick={check}>
          {t('tree.ask_gateway')}
        </Button>
      )}
    </Panel>
  );
}

export function PayoutChangePanel({
  id,
  change,
}: {
  id: string;
  change: PayoutChange;
}): ReactElement {
  const { t } = useTranslation();
  const params = { id };
  return (
    <Panel title={t('approval.payout_change')}>
      <div>
        <PayoutFacts account={change} />
        <Facts
          rows={[
            [t('approval.applicant'), change.requested_by],
            [t('gift.date'), formatTime(change.requested_at)],
          ]}
        />
      </div>
      <Decision
        id={id}
        text={t('approval.approve_change_text')}
        approve={() =>
          runMutation({ call: approvePayoutChange, params, body: { change_id: change._id } })
        }
        decline={(reason) =>
          runMutation({
            call: declinePayoutChange,
            params,
            body: { change_id: change._id, reason },
          })
        }
      />
    </Panel>
  );
}
