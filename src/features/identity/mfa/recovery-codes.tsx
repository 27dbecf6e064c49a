import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { keepRecoveryCodes } from '#common/identity/api/mfa.ts';
import { Button } from '#src/components/button.tsx';
import { Form } from '#src/components/form.tsx';
import { saveFile } from '#src/lib/files.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { refreshUser } from '../account/save-profile.ts';
import { clearSteps } from '../auth/step-token.ts';

/** The codes come into force when their owner says that they are kept. */
export function RecoveryCodes({
  codes,
  bearer,
  onDone,
}: {
  codes: string[];
  bearer: string;
  onDone: () => unknown;
}): ReactElement {
  const { t } = useTranslation();
  const form = useForm(
    {},
    {
      send: () =>
        runMutation(
          { call: keepRecoveryCodes, body: { code: codes[0] ?? '' } },
          () => clearSteps().then(refreshUser).then(onDone),
          { bearer },
        ),
    },
  );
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
      <Form {...form.frame} action={t('mfa.codes_kept')} />
    </>
  );
}
