import { FileText, Paperclip } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { removeApplicationDocument } from '#common/churches/api/onboarding.ts';
import { MAX_DOCUMENTS } from '#common/churches/churches.ts';
import { IMAGE_TYPES, PDF_TYPE } from '#common/platform/uploads.ts';
import { Button } from '#src/components/button.tsx';
import { FileButton } from '#src/components/file-button.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { toFormData, shrinkImage } from '#src/lib/files.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { formatCount } from '#src/staff/format.ts';
import { tooLarge } from '#src/staff/logo-field.tsx';
import type { StepProps } from './step.ts';

const DOCUMENT_SIDE_PX = 2000;

export function DocumentsStep({
  application: { documents },
  save,
  show,
  advance,
}: StepProps): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const [sending, setSending] = useState(false);

  async function add(picked: File[]): Promise<Failure | undefined> {
    if (documents.length + picked.length > MAX_DOCUMENTS)
      return { kind: 'refused', code: 'too_many_documents' };
    setSending(true);
    const files = await Promise.all(picked.map((file) => shrinkImage(file, DOCUMENT_SIDE_PX)));
    const failure =
      tooLarge(files) ??
      (await save({}, { form: toFormData({ draft: true }, 'documents', files) }));
    setSending(false);
    return failure;
  }
  const remove = (id: string): void =>
    report(runMutation({ call: removeApplicationDocument, params: { id } }, show));

  return (
    <>
      <p className="text-soft">{t('onboarding.documents_text')}</p>
      {documents.length > 0 && (
        <Rows>
          {documents.map(({ _id, name, byte_count: bytes }) => (
            <Row
              key={_id}
              icon={FileText}
              label={name}
              detail={`${formatCount(Math.ceil(bytes / 1000))} kB`}
              end={
                <Button
                  look="quiet"
                  className="-mr-3 shrink-0 text-sm"
                  aria-label={t('methods.remove_named', { name })}
                  onClick={() => remove(_id)}
                >
                  {t('methods.remove')}
                </Button>
              }
            />
          ))}
        </Rows>
      )}
      {sending ? (
        <progress
          aria-label={t('onboarding.uploading')}
          className="my-5 h-2 w-full accent-accent"
        />
      ) : (
        <FileButton
          label={t('onboarding.add_documents')}
          icon={Paperclip}
          types={[...IMAGE_TYPES, PDF_TYPE]}
          multiple
          onPick={(files) => report(add(files))}
        />
      )}
      <Button look="main" disabled={sending} onClick={advance}>
        {t('auth.continue')}
      </Button>
    </>
  );
}
