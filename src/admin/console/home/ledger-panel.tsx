import { CircleAlert, CircleCheck, RefreshCw } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  checkLedgerNow,
  type LedgerCheck,
  type LedgerProgress,
} from '#common/console/api/admin-home.ts';
import { Button } from '#src/components/button.tsx';
import { Notice } from '#src/components/notice.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { formatCount } from '#src/staff/format.ts';
import { Panel } from '#src/staff/panel.tsx';
import { Progress } from '#src/staff/progress.tsx';
import { useCan } from '#src/staff/use-can.ts';

interface Props {
  last: LedgerCheck | null;
  running: LedgerProgress | null;
}

export function LedgerPanel({ last, running }: Props): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const can = useCan();
  const [asking, setAsking] = useState(false);
  function begin(): void {
    setAsking(true);
    report(runMutation({ call: checkLedgerNow }).finally(() => setAsking(false)));
  }
  const agrees = last?.broken.length === 0;
  return (
    <Panel title={t('console.ledger.title')}>
      {last && (
        <Notice tone={agrees ? 'good' : 'bad'} icon={agrees ? CircleCheck : CircleAlert}>
          <strong className="block">
            {t(agrees ? 'console.ledger.agrees' : 'console.ledger.broken')}
          </strong>
          {t('console.ledger.when', { total: last.rule_count, time: formatTime(last.at) })}
          <ul className="list-disc pl-4">
            {last.broken.map(({ rule, count }) => (
              <li key={rule}>
                <span lang="en">{rule}</span>
                {` (${count === null ? t('console.ledger.unchecked') : formatCount(count)})`}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {!last && !running && <p className="text-sm text-soft">{t('console.ledger.never')}</p>}
      {running ? (
        <Progress
          label={t('console.ledger.running', { done: running.done, total: running.rule_count })}
          done={running.done}
          total={running.rule_count}
        />
      ) : (
        can('Settlement:CanResolve') && (
          <Button icon={RefreshCw} disabled={asking} onClick={begin}>
            {t('console.ledger.run')}
          </Button>
        )
      )}
    </Panel>
  );
}
