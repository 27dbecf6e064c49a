import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#src/components/button.tsx';
import { saveFile } from '#src/lib/files.ts';

export function RecoveryCodes({
  codes,
  onDone,
}: {
  codes: string[];
  onDone: () => void;
}): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      <p className="text-soft">{t('mfa.codes_text')}</p>
      <ul
        aria-label={t('mfa.codes')}
        className="card grid grid-cols-2 gap-2 p-3 text-center font-mono text-sm select-all"
      >
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <Button
        icon={Download}
        onClick={() => saveFile(new Blob([`${codes.join('\n')}\n`]), 'recovery-codes.txt')}
      >
        {t('mfa.save_codes')}
      </Button>
      <Button look="main" onClick={onDone}>
        {t('mfa.codes_kept')}
      </Button>
    </>
  );
}
