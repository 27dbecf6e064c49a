import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Notice } from '#src/components/notice.tsx';
import { useStorageUnavailable } from '#src/lib/use-storage-unavailable.ts';

export function StorageNotice(): ReactElement | null {
  const { t } = useTranslation();
  if (!useStorageUnavailable()) return null;
  return (
    <div className="mb-4 print:hidden">
      <Notice tone="waiting" icon={TriangleAlert}>
        {t('shell.offline_off')}
      </Notice>
    </div>
  );
}
