import { FileSpreadsheet, FileText } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Language } from '#common/platform/languages.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { useDownload, type Downloader } from '#src/lib/use-download.ts';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { DownloadProgress } from './download-progress.tsx';

interface ExportDialogProps {
  /** Starts the download. */
  onExport: (
    downloader: Downloader,
    options: { format: 'csv' | 'xlsx'; language: Language },
  ) => void;
  onClose: () => void;
}

export function ExportDialog({ onExport, onClose }: ExportDialogProps): ReactElement {
  const { t } = useTranslation();
  const downloader = useDownload();
  return (
    <Dialog title={t('history.export')} dismiss="close" onClose={onClose}>
      <p className="text-soft">{t('history.export_text')}</p>
      <div className="grid grid-cols-2 gap-2">
        {(['xlsx', 'csv'] as const).map((format) => (
          <Button
            key={format}
            icon={format === 'csv' ? FileText : FileSpreadsheet}
            onClick={() => onExport(downloader, { format, language: currentLanguage() })}
          >
            {t(`history.format.${format}`)}
          </Button>
        ))}
      </div>
      <DownloadProgress of={downloader} />
    </Dialog>
  );
}
