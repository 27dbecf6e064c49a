import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { StatementRun } from '#common/giving/api/statements.ts';
import { formatDay } from '#common/platform/days.ts';
import { Badge } from '#src/components/badge.tsx';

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
