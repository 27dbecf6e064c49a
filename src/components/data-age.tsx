import { History } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { formatAge } from '#src/lib/format-time.ts';

/** Says how old something is, if it could not be refreshed. */
export function DataAge({ since }: { since: number | undefined }): ReactElement | null {
  const { t, i18n } = useTranslation();
  if (since === undefined) return null;
  return (
    <span className="flex items-center gap-1 text-xs text-soft">
      <History className="size-3.5 shrink-0" />
      {t('shell.updated', { age: formatAge(since, i18n.language) })}
    </span>
  );
}
