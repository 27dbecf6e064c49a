import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Downloader } from '#src/lib/use-download.ts';
import { Button } from './button.tsx';

/** Shows how far a download has come, and lets it be stopped. */
export function DownloadProgress({
  of: { progress, stop },
}: {
  of: Downloader;
}): ReactElement | null {
  const { t } = useTranslation();
  if (!progress) return null;
  const { bytes, share } = progress;
  const done =
    share === undefined
      ? `${Math.round(bytes / 1000).toLocaleString('en-US')} kB`
      : `${Math.floor(share * 100)}%`;
  return (
    <div className="flex items-center gap-3 text-sm text-soft tabular-nums">
      <progress
        aria-label={t('history.preparing')}
        value={share}
        className="h-2 min-w-0 grow accent-accent"
      />
      {bytes > 0 && done}
      <Button look="quiet" onClick={stop}>
        {t('history.stop')}
      </Button>
    </div>
  );
}
