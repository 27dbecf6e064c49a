import { HeartHandshake } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Transaction } from '#common/giving/api/member.ts';
import { Row, Rows } from '#src/components/rows.tsx';
import { todayOf, yearsWithGiving } from '#src/features/giving/history/history-years.ts';
import { StatementDialog } from '#src/features/giving/history/statement-dialog.tsx';

/** All through January, for one who gave last year. */
export function NewYearThanks({ rows }: { rows: Transaction[] }): ReactElement | null {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const today = todayOf(rows);
  const year = String(Number(today.slice(0, 4)) - 1);
  if (today.slice(5, 7) !== '01' || !yearsWithGiving(rows).includes(year)) return null;
  return (
    <>
      <Rows>
        <Row
          icon={HeartHandshake}
          label={t('home.thanks', { year })}
          detail={t('home.thanks_statement')}
          onClick={() => setOpen(true)}
        />
      </Rows>

      {open && <StatementDialog rows={rows} firstYear={year} onClose={() => setOpen(false)} />}
    </>
  );
}
