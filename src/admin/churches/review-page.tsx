import { FileDown, Info, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import type {
  AdminChurchDetail,
  approveChurch,
  approvePayoutChange,
  declineChurch,
  declinePayoutChange,
  getAdminChurch,
  getAdminChurchDocument,
} from '#common/api/admin-churches.ts';
import type { PayoutChange } from '#common/api/church-profile.ts';
import type { Application } from '#common/api/onboarding.ts';
import { Badge } from '#src/components/badge.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { attempt } from '#src/lib/attempt.ts';
import { formatTime } from '#src/lib/format-time.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { ApplicationFacts, PayoutFacts } from '#src/staff/church-facts.tsx';
import { Panel } from '#src/staff/panel.tsx';
import { useAsk, useRefresh } from '#src/staff/use-ask.ts';
import { Decision } from './decision.tsx';

function ApplicationPanel({
  church,
  application,
}: {
  church: AdminChurchDetail;
  application: Application;
}): ReactElement {
  const { t } = useTranslation();
  const refresh = useRefresh();
  const downloader = useDownload();
  const { applicant, rival_count: rivals } = church;
  const post = { method: 'POST', params: { id: church._id } } as const;
  const open = (document_id: string): void =>
    downloader.start<typeof getAdminChurchDocument>({
      method: 'GET',
      path: 'admin/churches/:id/documents/:document_id',
      params: { id: church._id, document_id },
    });
  return (
    <Panel title={t('approval.application')}>
      {application.logo_url && (
        <img
          src={application.logo_url}
          alt={t('onboarding.logo')}
          className="size-16 rounded-xl object-contain"
        />
      )}
      <div>
        <ApplicationFacts application={application} />
        <Facts
          rows={[
            [
              t('approval.applicant'),
              applicant &&
                [applicant.name, applicant.phone, applicant.email].filter(Boolean).join(' · '),
            ],
            [t('church.reason'), application.decline_reason],
          ]}
        />
      </div>
      <Rows title={t('onboarding.step.documents')}>
        {application.documents.map(({ _id, name }) => (
          <Row key={_id} icon={FileDown} label={name} onClick={() => open(_id)} />
        ))}
        {application.documents.length === 0 && <Row label={t('account.none')} />}
      </Rows>
      {church.status === 'pending' && (
        <>
          {church.is_claim && (
            <Notice tone="waiting" icon={Info}>
              {t('approval.claim', { rivals })}
            </Notice>
          )}
          <Decision
            text={t('approval.approve_text')}
            approve={() =>
              attempt<typeof approveChurch>(
                { ...post, path: 'admin/churches/:id/approve' },
                refresh,
              )
            }
            decline={(reason) =>
              attempt<typeof declineChurch>(
                { ...post, path: 'admin/churches/:id/decline', body: { reason } },
                refresh,
              )
            }
          />
        </>
      )}
    </Panel>
  );
}

function PayoutChangePanel({ id, change }: { id: string; change: PayoutChange }): ReactElement {
  const { t } = useTranslation();
  const refresh = useRefresh();
  const post = { method: 'POST', params: { id } } as const;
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
        text={t('approval.approve_change_text')}
        approve={() =>
          attempt<typeof approvePayoutChange>(
            {
              ...post,
              path: 'admin/churches/:id/payout-change/approve',
              body: { change_id: change._id },
            },
            refresh,
          )
        }
        decline={(reason) =>
          attempt<typeof declinePayoutChange>(
            {
              ...post,
              path: 'admin/churches/:id/payout-change/decline',
              body: { change_id: change._id, reason },
            },
            refresh,
          )
        }
      />
    </Panel>
  );
}

export function ReviewPage(): ReactElement {
  const { t } = useTranslation();
  const query = useAsk<typeof getAdminChurch>({
    method: 'GET',
    path: 'admin/churches/:id',
    params: { id: useParams().id ?? '' },
  });
  return (
    <Page title={query.data?.name ?? t('home.church.title')}>
      <Loaded query={query}>
        {(church) => (
          <>
            <div aria-live="polite" className="flex">
              <Badge status={church.status} label={t(`approval.status.${church.status}`)} />
            </div>
            {church.subaccount?.verified === false && (
              <Notice tone="waiting" icon={TriangleAlert}>
                {t('approval.unverified', { code: church.subaccount.code })}
              </Notice>
            )}
            {church.payout_change?.status === 'pending' && (
              <PayoutChangePanel id={church._id} change={church.payout_change} />
            )}
            {church.status === 'approved' && church.payout_account && (
              <Panel title={t('onboarding.payout_account')}>
                <PayoutFacts account={church.payout_account} />
              </Panel>
            )}
            {church.application && (
              <ApplicationPanel church={church} application={church.application} />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
