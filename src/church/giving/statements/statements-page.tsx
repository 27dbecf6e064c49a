import { Files } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listStatementRuns } from '#common/giving/api/statements.ts';
import { STATEMENTS_KEPT_DAYS } from '#common/members/roll.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { ChurchPage } from '#src/church/church-page.tsx';
import { useChurch } from '#src/church/church-scope.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { OrderForm } from './order-form.tsx';
import { periodOfRun, RunBadge } from './run-page.tsx';

export function StatementsPage(): ReactElement {
  const { t } = useTranslation();
  const { at, pathTo } = useChurch();
  return (
    <ChurchPage title={t('home.church.menu.statements')} needs="view_givers">
      <OrderForm />
      <h2 className="font-semibold">{t('statements.earlier')}</h2>
      <ResourceList
        label={t('statements.earlier')}
        call={listStatementRuns}
        scope={at}
        empty={{
          icon: Files,
          title: t('statements.none'),
          text: t('statements.kept', { days: STATEMENTS_KEPT_DAYS }),
        }}
        columns={[
          {
            title: t('history.period'),
            card: 'title',
            cell: (run) => (
              <RowLink to={pathTo(`/statements/${run._id}`)}>{periodOfRun(run)}</RowLink>
            ),
          },
          { title: t('gift.date'), card: 'under', cell: (run) => formatTime(run.started_at) },
          { title: t('importer.by'), cell: (run) => run.started_by },
          { title: t('statements.one_for'), cell: (run) => t(`statements.by.${run.by}`) },
          { title: t('home.church.menu.statements'), count: (run) => run.statement_count },
          {
            title: t('statements.total'),
            figure: true,
            cell: (run) => formatMoney(run.total_minor, run.currency),
          },
          { status: (run) => <RunBadge run={run} /> },
        ]}
      />
    </ChurchPage>
  );
}
