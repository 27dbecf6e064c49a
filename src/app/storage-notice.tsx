import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Notice } from '#src/components/notice.tsx';
import { useOfflineOff } from '#src/lib/use-offline-off.ts';

export function StorageNotice(): ReactElement | null {
  const { t } = useTranslation();
  if (!useOfflineOff()) return null;
  return (
    <div className="mb-4 print:hidden">
      <Notice tone="waiting" icon={TriangleAlert}>
        {t('shell.offline_off')}
      </Notice>
    </div>
  );
}
