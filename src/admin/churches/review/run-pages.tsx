import { Hourglass, ListChecks, ScanSearch } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import {
  cancelRun,
  getRun,
  listRunItems,
  listRuns,
  type ChurchRun,
  type ChurchRunItem,
} from '#common/churches/api/church-runs.ts';
import { RUN_ITEM_STATUSES, type RunItemStatus } from '#common/churches/churches.ts';
import type { ErrorCode } from '#common/platform/errors.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Notice } from '#src/components/notice.tsx';
import { failureText } from '#src/lib/failure-text.ts';
import { formatTime } from '#src/lib/format-time.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { formatCount } from '#src/staff/format.ts';
import { RecordPage } from '#src/staff/inner-page.tsx';
import { InvitationBadge } from '#src/staff/invitation-badge.tsx';
import { Stat, Stats } from '#src/staff/panel.tsx';
import { Progress } from '#src/staff/progress.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { usePolling, useStaffQuery } from '#src/staff/staff-queries.ts';
import { ChurchesFrame } from './churches-frame.tsx';
import { HeldActions } from './held-actions.tsx';
import { RunButton } from './run-button.tsx';

function RunBadge({ status }: { status: RunItemStatus }): ReactElement {
  const { t } = useTranslation();
  return (
    <Badge
      status={status === 'held' ? 'attention' : status}
      label={t(`tree.run_status.${status}`)}
    />
  );
}

export function RunsPage(): ReactElement {
  const { t } = useTranslation();
  const overall = ({ counts }: ChurchRun): RunItemStatus =>
    (['pending', 'held', 'failed', 'cancelled'] as const).find((status) => counts[status] > 0) ??
    'completed';
  return (
    <ChurchesFrame>
      <ResourceList
        label={t('tree.runs')}
        call={listRuns}
        empty={{ icon: ListChecks, title: t('tree.no_runs'), text: t('tree.no_runs_text') }}
        columns={[
          {
            title: t('tree.task'),
            card: 'title',
            cell: (row) => <RowLink to={row._id}>{t(`tree.run_title.${row.action}`)}</RowLink>,
          },
          { title: t('gift.date'), card: 'under', cell: (row) => formatTime(row.started_at) },
          { title: t('importer.by'), cell: (row) => row.started_by },
          { title: t('console.menu.churches'), count: (row) => row.total },
          { title: t('tree.run_status.completed'), count: (row) => row.counts.completed },
          { title: t('tree.run_status.failed'), count: (row) => row.counts.failed },
          { status: (row) => <RunBadge status={overall(row)} /> },
        ]}
      />
    </ChurchesFrame>
  );
}

function RunProgress({ run }: { run: ChurchRun }): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const [stopping, setStopping] = useState(false);
  const { _id: id, action, total, counts } = run;
  const done = total - counts.pending;
  const stop = (): void => report(runMutation({ call: cancelRun, params: { id } }));
  return (
    <>
      {counts.pending > 0 && (
        <div className="card flex flex-col gap-3 p-4">
          <Progress
            label={t('tree.progress', { done: formatCount(done), total: formatCount(total) })}
            done={done}
            total={total}
          />
          {run.waits_for_gateway && (
            <Notice tone="waiting" icon={Hourglass}>
              {t('tree.waits_for_gateway')}
            </Notice>
          )}
          <div className="flex items-center justify-between gap-2 text-sm text-soft">
            {t('importer.may_leave')}
            <Button look="quiet" onClick={() => setStopping(true)}>
              {t('history.stop')}
            </Button>
          </div>
        </div>
      )}
      <Stats>
        {RUN_ITEM_STATUSES.filter((status) => status !== 'pending').map((status) => (
          <Stat
            key={status}
            label={t(`tree.run_status.${status}`)}
            figure={formatCount(counts[status])}
          />
        ))}
      </Stats>
      {counts.held > 0 && (
        <Notice tone="waiting" icon={ScanSearch}>
          {t('tree.held.text')}
        </Notice>
      )}
      {counts.pending === 0 && counts.failed + counts.cancelled > 0 && (
        <div className="flex text-sm">
          <RunButton label={t('tree.retry_rest')} order={{ action, left_by: id }} />
        </div>
      )}
      {stopping && (
        <Confirm
          title={t(`tree.run_title.${action}`)}
          text={t('tree.stop_text')}
          action={t('history.stop')}
          onConfirm={stop}
          onClose={() => setStopping(false)}
        />
      )}
    </>
  );
}

export function RunPage(): ReactElement {
  const { t } = useTranslation();
  const params = { id: useParams().id ?? '' };
  const query = useStaffQuery({ call: getRun, params });
  usePolling(Boolean(query.data?.counts.pending), query.retry);
  function causeOf({ error, live, status, doubts }: ChurchRunItem): string | null {
    if (doubts.length > 0) return doubts.map((doubt) => t(`tree.doubt.${doubt}`)).join(' ');
    const cause = error && failureText(t, { kind: 'refused', code: error as ErrorCode });
    return cause && live && status === 'failed' ? t('tree.live_but', { cause }) : cause;
  }
  return (
    <RecordPage
      query={query}
      titleOf={(run) => t(`tree.run_title.${run.action}`)}
      up={{ to: '/admin/churches/bulk', label: t('tree.runs') }}
    >
      {(run) => (
        <>
          <p className="-mt-3 text-sm text-soft">
            {[run.started_by, formatTime(run.started_at)].join(' · ')}
          </p>
          <RunProgress run={run} />
          <ResourceList
            label={t('console.menu.churches')}
            call={listRunItems}
            params={params}
            selectable={{
              nameOf: (row) => row.name,
              only: (row) => row.status === 'held',
              actions: (chosen) =>
                'ids' in chosen && <HeldActions runId={run._id} ids={chosen.ids} />,
            }}
            filters={[statusFilter(t, RUN_ITEM_STATUSES, (value) => t(`tree.run_status.${value}`))]}
            empty={{
              icon: ListChecks,
              title: t('history.none_found'),
              text: t('history.none_found_text'),
            }}
            columns={[
              {
                title: t('home.church.title'),
                card: 'title',
                cell: (row) => (
                  <RowLink to={`/admin/churches/${row.church_id}`}>{row.name}</RowLink>
                ),
              },
              { title: t('onboarding.holder'), cell: (row) => row.account_name },
              {
                title: t('importer.column.account_number'),
                cell: (row) =>
                  row.account_number && [row.bank_name, row.account_number].join(' · '),
              },
              {
                status: ({ status, invitation }) =>
                  status === 'completed' && invitation && invitation !== 'sent' ? (
                    <InvitationBadge state={invitation} />
                  ) : (
                    <RunBadge status={status} />
                  ),
              },
              { title: t('importer.problem'), card: 'under', cell: causeOf },
            ]}
          />
        </>
      )}
    </RecordPage>
  );
}
