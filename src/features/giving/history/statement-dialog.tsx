import { FileDown, Share2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { downloadStatement, type Transaction } from '#common/giving/api/member.ts';
import { Button } from '#src/components/button.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { DayRangeFields, isBackwards, isDay } from '#src/components/day-range-fields.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { DownloadProgress } from '#src/components/download-progress.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { shareFile } from '../gifts/receipt-actions.tsx';
import { todayOf, yearsWithGiving } from './history-years.ts';
import { PrintCopy } from './print-copy.tsx';
import { StatementCopy } from './statement-copy.tsx';
import { TextStatementButton } from './text-statement-button.tsx';

export function StatementDialog({
  rows,
  firstYear,
  onClose,
}: {
  rows: Transaction[];
  /** Else it opens on the latest year with giving in it. */
  firstYear?: string;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const downloader = useDownload();
  const thisYear = todayOf(rows).slice(0, 4);
  const given = yearsWithGiving(rows);
  const [year, setYear] = useState(firstYear ?? given[0] ?? thisYear);
  const [range, setRange] = useState({ from: `${year}-01-01`, to: `${year}-12-31` });
  const years = [...new Set([thisYear, ...given])];
  const days = year === 'range' ? range : { from: `${year}-01-01`, to: `${year}-12-31` };
  const isValid = year !== 'range' || (isDay(range.from) && isDay(range.to) && !isBackwards(range));

  function fetchStatement(then?: (file: File) => unknown): void {
    const query = { ...days, language: currentLanguage() };
    downloader.start({ call: downloadStatement, query }, then);
  }

  return (
    <Dialog title={t('history.statement')} dismiss="close" onClose={onClose}>
      <p className="text-soft">{t('history.statement_text')}</p>
      <ChoiceField
        legend={t('history.period')}
        value={year}
        choices={[
          ...years.map((value) => ({ value, label: value })),
          { value: 'range', label: t('history.other_dates') },
        ]}
        onChange={setYear}
      />
      {year === 'range' && (
        <DayRangeFields range={range} onChange={(changes) => setRange({ ...range, ...changes })} />
      )}
      <Button look="main" icon={FileDown} disabled={!isValid} onClick={() => fetchStatement()}>
        {t('history.download_pdf')}
      </Button>
      {'canShare' in navigator && (
        <Button icon={Share2} disabled={!isValid} onClick={() => fetchStatement(shareFile)}>
          {t('gift.share')}
        </Button>
      )}
      {isValid && <TextStatementButton key={days.from + days.to} days={days} />}
      <DownloadProgress of={downloader} />
      {isValid && (
        <PrintCopy>
          <StatementCopy rows={rows} range={days} />
        </PrintCopy>
      )}
    </Dialog>
  );
}
