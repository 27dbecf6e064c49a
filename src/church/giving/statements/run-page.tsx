import { CircleAlert, Files, Printer, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import {
  downloadRunFile,
  downloadRunStatement,
  getStatementRun,
  listRunStatements,
  stopStatementRun,
  type RunStatement,
  type StatementRun,
} from '#common/giving/api/statements.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { DownloadProgress } from '#src/components/download-progress.tsx';
import { Notice } from '#src/components/notice.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { RowButton } from '#src/staff/data-table.tsx';
import { formatCount } from '#src/staff/format.ts';
import { RecordPage } from '#src/staff/inner-page.tsx';
import { Panel, Stat, Stats } from '#src/staff/panel.tsx';
import { Progress } from '#src/staff/progress.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { usePolling, useStaffQuery } from '#src/staff/staff-queries.ts';

const OUTCOME_TONES = {
  waiting: 'pending',
  printed: 'success',
  mailed: 'success',
  texted: 'success',
  failed: 'failed',
  stopped: 'draft',
};
const OUTCOMES = Object.keys(OUTCOME_TONES) as RunStatement['outcome'][];

function failedIn(run: StatementRun): number {
  return run.mails_failed + run.sms_failed;
}

/** Its last messages leave after the run itself is over. */
function isWorking(run: StatementRun): boolean {
  const unsent = run.mail_count + run.sms_count - run.mails_sent - run.sms_sent - failedIn(run);
  return run.status === 'running' || (run.status === 'completed' && unsent > 0);
}

function RunProgress({ run }: { run: StatementRun }): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const { _id: id, done_count: done, statement_count: total } = run;
  const stop = (): void => report(runMutation({ call: stopStatementRun, params: { id } }));
  return (
    <Panel title={t('statements.status.running')}>
      <Progress
        label={t('statements.progress', { done: formatCount(done), total: formatCount(total) })}
        done={done}
        total={total}
      />
      <p className="text-sm text-soft">{t('importer.may_leave')}</p>
      <Button className="sm:self-start" onClick={stop}>
        {t('history.stop')}
      </Button>
    </Panel>
  );
}

function RunResult({ run }: { run: StatementRun }): ReactElement {
  const { t } = useTranslation();
  const downloader = useDownload();
  const { _id: id, status, file_count: files, currency } = run;
  const failed = failedIn(run);
  const toSend = run.mail_count + run.sms_count;
  const downloadPart = (part: number): void =>
    downloader.start({ call: downloadRunFile, params: { id }, query: { part } });
  const downloadOne = (statement_id: string): void =>
    downloader.start({ call: downloadRunStatement, params: { id, statement_id } });
  return (
    <>
      {(status === 'failed' || status === 'cancelled') && (
        <Notice tone={status === 'failed' ? 'bad' : 'neutral'} icon={CircleAlert}>
          {t(`statements.ended.${status}`)}
        </Notice>
      )}
      {failed > 0 && (
        <Notice tone="waiting" icon={TriangleAlert}>
          {t('statements.mails_failed', { total: formatCount(failed) })}
        </Notice>
      )}
      <Stats>
        <Stat label={t('statements.count')} figure={formatCount(run.statement_count)} />
        <Stat label={t('statements.total')} figure={formatMoney(run.total_minor, currency)} />
        <Stat label={t('statements.to_print')} figure={formatCount(run.statement_count - toSend)} />
        <Stat
          label={t(run.sms_count > 0 ? 'statements.sent' : 'statements.outcome.mailed')}
          figure={`${formatCount(run.mails_sent + run.sms_sent)} / ${formatCount(toSend)}`}
        />
      </Stats>
      <div className="flex flex-wrap gap-2 empty:hidden max-sm:flex-col">
        {Array.from({ length: files }, (_, index) => index + 1).map((part) => (
          <Button key={part} look="main" icon={Printer} onClick={() => downloadPart(part)}>
            {t('statements.download')} {files > 1 && `${part} / ${files}`}
          </Button>
        ))}
      </div>
      <DownloadProgress of={downloader} />
      <ResourceList
        label={t('home.church.menu.statements')}
        call={listRunStatements}
        params={{ id }}
        searchLabel={t('history.search')}
        filters={[
          {
            name: 'outcome',
            label: t('history.status'),
            choices: choicesOf(OUTCOMES, (value) => t(`statements.outcome.${value}`)),
          },
        ]}
        empty={{ icon: Files, title: t('history.none_found'), text: t('errors.no_statements') }}
        columns={[
          {
            title: t('staff.name'),
            card: 'title',
            cell: ({ _id, name }) => <RowButton onClick={() => downloadOne(_id)}>{name}</RowButton>,
          },
          toSend > 0 && {
            title: t('statements.sent_to'),
            card: 'hidden',
            cell: ({ email, phone }) => email ?? (phone && formatPhone(phone)),
          },
          {
            title: t('statements.total'),
            amount: (each) => formatMoney(each.total_minor, currency),
          },
          {
            status: ({ outcome }) => (
              <Badge status={OUTCOME_TONES[outcome]} label={t(`statements.outcome.${outcome}`)} />
            ),
          },
        ]}
      />
    </>
  );
}

export function StatementRunPage(): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  const query = useStaffQuery({ call: getStatementRun, params: { id: useParams().id ?? '' } });
  const { data } = query;
  usePolling(data !== undefined && isWorking(data), query.retry);
  return (
    <RecordPage
      query={query}
      titleOf={periodOfRun}
      up={{ to: pathTo('/statements'), label: t('home.church.menu.statements') }}
    >
      {(run) => (run.status === 'running' ? <RunProgress run={run} /> : <RunResult run={run} />)}
    </RecordPage>
  );
}

export function periodOfRun({ from, to }: StatementRun): string {
  return `${formatDay(from)} – ${formatDay(to)}`;
}

export function RunBadge({ run: { status } }: { run: StatementRun }): ReactElement {
  const { t } = useTranslation();
  return (
    <Badge
      status={status === 'running' ? 'pending' : status}
      label={t(`statements.status.${status}`)}
    />
  );
}
