import { CircleAlert, CircleCheck, Hourglass } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Recovery } from '#common/console/api/admin-home.ts';
import { Notice } from '#src/components/notice.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { formatCount } from '#src/staff/format.ts';

export function RecoveryNotice({ recovery }: { recovery: Recovery }): ReactElement {
  const { t } = useTranslation();
  const { ended_at: endedAt, gateway_silent: silent } = recovery;
  const read = formatCount(recovery.read_count);
  const total = formatCount(recovery.recovered_count);
  return (
    <output>
      {endedAt ? (
        <Notice tone="good" icon={CircleCheck}>
          <strong className="block">{t('console.recovery.done', { total })}</strong>{' '}
          {t('console.recovery.done_text', { time: formatTime(endedAt) })}
        </Notice>
      ) : (
        <Notice tone={silent ? 'bad' : 'waiting'} icon={silent ? CircleAlert : Hourglass}>
          <strong className="block">{t('console.recovery.running')}</strong>{' '}
          {silent ? t('console.recovery.silent') : t('console.recovery.progress', { read, total })}{' '}
          {t('console.recovery.waiting')}
        </Notice>
      )}
    </output>
  );
}
