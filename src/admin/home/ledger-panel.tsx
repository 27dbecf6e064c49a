import { CircleAlert, CircleCheck, RefreshCw } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import type { checkLedgerNow, LedgerCheck } from '#common/api/admin-home.ts';
import { Button } from '#src/components/button.tsx';
import { Notice } from '#src/components/notice.tsx';
import { attempt, useReport } from '#src/lib/attempt.ts';
import { showToast } from '#src/lib/feedback.ts';
import { formatTime } from '#src/lib/format-time.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { formatCount } from '#src/staff/format-count.ts';
import { Panel } from '#src/staff/panel.tsx';
import { useRefresh } from '#src/staff/use-ask.ts';
import { useCan } from '#src/staff/use-can.ts';

export function LedgerPanel({ last }: { last: LedgerCheck | null }): ReactElement {
  const { t } = useTranslation();
  const report = useReport();
  const refresh = useRefresh();
  const can = useCan();
  const dispatch = useDispatch();
  const [running, setRunning] = useState(false);
  async function run(): Promise<Failure | undefined> {
    setRunning(true);
    const failure = await attempt<typeof checkLedgerNow>(
      { method: 'POST', path: 'admin/ledger-checks' },
      refresh,
    );
    setRunning(false);
    // A large ledger takes longer than a request is given. The check goes on, and its result is announced.
    if (failure?.kind !== 'unanswered') return failure;
    dispatch(showToast(t('console.ledger.slow')));
    return undefined;
  }
  const agrees = last?.broken.length === 0;
  return (
    <Panel title={t('console.ledger.title')}>
      {last ? (
        <Notice tone={agrees ? 'good' : 'bad'} icon={agrees ? CircleCheck : CircleAlert}>
          <strong className="block">
            {t(agrees ? 'console.ledger.agrees' : 'console.ledger.broken')}
          </strong>
          {t('console.ledger.when', { total: last.rule_count, time: formatTime(last.at) })}
          <ul lang="en" className="list-disc pl-4">
            {last.broken.map(({ rule, count }) => (
              <li key={rule}>{`${rule} (${formatCount(count)})`}</li>
            ))}
          </ul>
        </Notice>
      ) : (
        <p className="text-sm text-soft">{t('console.ledger.never')}</p>
      )}
      {can('Settlement:CanResolve') && (
        <Button icon={RefreshCw} disabled={running} onClick={() => report(run())}>
          {t(running ? 'console.ledger.running' : 'console.ledger.run')}
        </Button>
      )}
    </Panel>
  );
}
