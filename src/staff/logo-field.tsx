import { ImagePlus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { IMAGE_TYPES, MAX_UPLOAD_BYTES } from '#common/platform/uploads.ts';
import { Button } from '#src/components/button.tsx';
import { FileButton } from '#src/components/file-button.tsx';
import { shrinkImage } from '#src/lib/files.ts';
import { useReportFailure } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';

const LOGO_SIDE_PX = 1024;

/** What the server would say of a file that is too large, without spending the data to hear it. */
export function tooLarge(files: File[]): Failure | undefined {
  return files.some(({ size }) => size > MAX_UPLOAD_BYTES)
    ? { kind: 'refused', code: 'file_too_large' }
    : undefined;
}

interface LogoFieldProps {
  url: string | null;
  /** With no file, it is to be removed. */
  onChange: (file?: File) => Promise<Failure | undefined>;
}

export function LogoField({ url, onChange }: LogoFieldProps): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const pick = async (file: File): Promise<Failure | undefined> => {
    const logo = await shrinkImage(file, LOGO_SIDE_PX);
    return tooLarge([logo]) ?? onChange(logo);
  };
  return (
    <div className="flex flex-wrap items-center gap-3 text-sm">
      {url && (
        <img
          src={url}
          alt={t('onboarding.logo')}
          className="size-16 rounded-xl border border-line object-contain"
        />
      )}
      <FileButton
        label={t('onboarding.choose_logo')}
        icon={ImagePlus}
        types={IMAGE_TYPES}
        onPick={([file]) => file && report(pick(file))}
      />
      {url && (
        <Button look="quiet" onClick={() => report(onChange())}>
          {t('methods.remove')}
        </Button>
      )}
    </div>
  );
}
