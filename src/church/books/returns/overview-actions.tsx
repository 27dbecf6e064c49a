import { BellRing, Download, NotebookPen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  exportConsolidatedReturn,
  remindOfReturns,
  type Overview,
  type OverviewPeriod,
} from '#common/books/api/returns.ts';
import type { ReceiverLevel } from '#common/books/returns/shares.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { addDays } from '#common/platform/days.ts';
import { startOfPeriod } from '#common/platform/periods.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { DownloadProgress } from '#src/components/download-progress.tsx';
import { Facts } from '#src/components/facts.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useDownload } from '#src/lib/use-download.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { ActionDialog } from '#src/staff/form-dialog.tsx';
import { formatCount } from '#src/staff/format.ts';
import { useBalances } from './balance-stats.tsx';
import { PaperDialog } from './paper-weeks.tsx';
import { monthName } from './return-labels.tsx';
import { Actions } from './returns-frame.tsx';

function RemindDialog({ month, onClose }: { month: string; onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const { at } = useChurch();
  const [result, setResult] = useState<CallOutput<typeof remindOfReturns>>();
  const send = (): Promise<Failure | undefined> =>
    runMutation({ call: remindOfReturns, params: { month }, body: at }, setResult, {
      invalidates: 'always',
    });
  const title = t('returns.remind');
  if (!result)
    return (
      <ActionDialog
        send={send}
        title={title}
        text={t('returns.remind_text', { month: monthName(month) })}
        action={title}
        onClose={onClose}
      />
    );
  return (
    <Dialog title={title} onClose={onClose}>
      <output>
        <Facts
          rows={[
            [t('returns.reminded'), formatCount(result.reminded_count)],
            [
              t('returns.reminded_lately'),
              result.recent_count > 0 && formatCount(result.recent_count),
            ],
            [
              t('returns.unstaffed'),
              result.unstaffed_count > 0 && formatCount(result.unstaffed_count),
            ],
          ]}
        />
      </output>
      <Button onClick={onClose}>{t('shell.close')}</Button>
    </Dialog>
  );
}

export function OverviewActions({
  overview,
  period,
  onMonth,
}: {
  overview: Overview;
  period: OverviewPeriod;
  onMonth: (month: string) => void;
}): ReactElement {
  const { t } = useTranslation();
  const { church, at } = useChurch();
  const downloader = useDownload();
  const [dialog, setDialog] = useState<'remind' | 'paper' | 'export'>();
  const close = (): void => setDialog(undefined);
  const { month, ended } = period;
  const manages = church.permissions.manage_returns;
  const missing = overview.currencies.some(
    ({ total }) => total.signed_count < total.expected_count,
  );
  // Balances list every assembly, even one that has yet to owe its first return.
  const assemblies = (useBalances(church.level as ReceiverLevel).data?.currencies ?? []).flatMap(
    ({ currency, rows }) =>
      rows.flatMap((row) =>
        row.church.can_open && row.church.level === 'assembly' ? { ...row.church, currency } : [],
      ),
  );
  return (
    <Actions>
      <div className="w-52 max-sm:w-full">
        <SelectField
          label={t('returns.month')}
          choices={choicesOf(overview.months, monthName)}
          value={month}
          onChange={onMonth}
        />
      </div>
      {manages && ended && missing && (
        <Button icon={BellRing} onClick={() => setDialog('remind')}>
          {t('returns.remind')}
        </Button>
      )}
      {manages && assemblies.length > 0 && (
        <Button icon={NotebookPen} onClick={() => setDialog('paper')}>
          {t('returns.enter_paper')}
        </Button>
      )}
      <Button icon={Download} onClick={() => setDialog('export')}>
        {t('returns.consolidated')}
      </Button>
      {dialog === 'remind' && <RemindDialog month={month} onClose={close} />}
      {dialog === 'paper' && (
        <PaperDialog
          assemblies={assemblies}
          sunday={startOfPeriod('week', addDays(period.from, 6))}
          onClose={close}
        />
      )}
      {dialog === 'export' && (
        <Dialog title={t('returns.consolidated')} dismiss="close" onClose={close}>
          <p className="text-soft">{t('returns.consolidated_text', { month: monthName(month) })}</p>
          <div className="grid grid-cols-3 gap-2">
            {(['pdf', 'xlsx', 'csv'] as const).map((format) => (
              <Button
                key={format}
                onClick={() =>
                  downloader.start({
                    call: exportConsolidatedReturn,
                    query: { ...at, month, format, language: currentLanguage() },
                  })
                }
              >
                {t(format === 'pdf' ? 'gift.pdf' : `history.format.${format}`)}
              </Button>
            ))}
          </div>
          <DownloadProgress of={downloader} />
        </Dialog>
      )}
    </Actions>
  );
}
