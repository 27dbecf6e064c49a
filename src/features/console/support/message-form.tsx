import type { TFunction } from 'i18next';
import { CircleAlert, Paperclip, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  MAX_ATTACHMENTS,
  MAX_MESSAGE_LENGTH,
  MAX_SUBJECT_LENGTH,
} from '#common/console/support.ts';
import { IMAGE_TYPES, MAX_UPLOAD_BYTES, PDF_TYPE } from '#common/platform/uploads.ts';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { FieldProblem } from '#src/components/field-problem.tsx';
import { FileButton } from '#src/components/file-button.tsx';
import { Form } from '#src/components/form.tsx';
import { Notice } from '#src/components/notice.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { toFormData, shrinkImage } from '#src/lib/files.ts';
import { useForm, type FormState } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';

const PICTURE_SIDE_PX = 2000;

interface MessageFormProps {
  /** A new ticket has a subject. A reply can close its ticket. */
  opening?: boolean;
  /** `corrects` is the id of a message that arrived although its reply was lost. */
  onSend: (form: FormData, corrects?: string) => Promise<Failure | undefined>;
}

interface Message {
  subject: string;
  message: string;
  close: boolean;
  attachments: File[];
  corrects: string;
}

const BLANK: Message = { subject: '', message: '', close: false, attachments: [], corrects: '' };

function fileProblem(t: TFunction, files: File[]): string | false {
  if (files.length > MAX_ATTACHMENTS) return t('errors.too_many_files');
  return files.some(({ size }) => size > MAX_UPLOAD_BYTES) && t('errors.file_too_large');
}

export function MessageForm({ opening = false, onSend }: MessageFormProps): ReactElement {
  const { t } = useTranslation();
  const form: FormState<Message> = useForm(BLANK, {
    check: ({ subject, message, attachments }) => ({
      subject: opening && requiredProblem(t, subject),
      message: requiredProblem(t, message),
      attachments: fileProblem(t, attachments),
    }),
    async send({ attachments, corrects, ...fields }, message_id) {
      const sent = toFormData({ ...fields, message_id }, 'attachments', attachments);
      const failure = await onSend(sent, corrects || undefined);
      if (failure?.code !== 'id_conflict') return failure;
      form.change({ corrects: corrects || message_id });
      form.renewId();
      // The form has no place for this field's problem: the notice says what to do next.
      return { ...failure, field: 'corrects' };
    },
  });
  const files = form.field('attachments');
  const correcting = form.values.corrects !== '';
  async function add(picked: File[]): Promise<void> {
    const shrunk = await Promise.all(picked.map((file) => shrinkImage(file, PICTURE_SIDE_PX)));
    files.onChange([...form.latest().values.attachments, ...shrunk]);
  }
  return (
    <Form {...form.frame} action={t('support.send')}>
      {opening && !correcting && (
        <TextField
          {...form.field('subject')}
          label={t('support.subject')}
          maxLength={MAX_SUBJECT_LENGTH}
        />
      )}
      <TextArea
        {...form.field('message')}
        label={t('support.message')}
        rows={4}
        maxLength={MAX_MESSAGE_LENGTH}
      />
      <div className="flex flex-col gap-2 text-sm">
        {files.value.map((file, index) => (
          <Button
            key={`${file.name}${String(index)}`}
            icon={X}
            onClick={() => files.onChange(files.value.filter((other) => other !== file))}
          >
            <span className="truncate">{t('support.remove_file', { name: file.name })}</span>
          </Button>
        ))}
        <FileButton
          label={t('support.attach')}
          icon={Paperclip}
          types={[...IMAGE_TYPES, PDF_TYPE]}
          multiple
          onPick={(picked) => form.waitFor(add(picked))}
        />
        <FieldProblem text={files.problem} />
      </div>
      {!opening && <CheckField {...form.field('close')} label={t('support.close')} />}
      {correcting && (
        <div role="alert">
          <Notice tone="waiting" icon={CircleAlert}>
            {t('support.arrived_before')}
          </Notice>
        </div>
      )}
    </Form>
  );
}
