import { ImagePlus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_EMAIL_LENGTH } from '#common/email.ts';
import { formatPhone } from '#common/phone.ts';
import { IMAGE_TYPES, MAX_UPLOAD_BYTES } from '#common/uploads.ts';
import { Button } from '#src/components/button.tsx';
import { FileButton } from '#src/components/file-button.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { useReport } from '#src/lib/attempt.ts';
import { shrink } from '#src/lib/files.ts';
import type { FormState } from '#src/lib/use-form.ts';
import type { Failure } from '#src/offline/exchange.ts';

export interface Contacts {
  town: string;
  address: string;
  phone: string;
  email: string;
}

const LOGO_SIDE_PX = 1024;

export function contactsOf({
  town,
  address,
  phone,
  email,
}: Record<keyof Contacts, string | null>): Contacts {
  return {
    town: town ?? '',
    address: address ?? '',
    phone: formatPhone(phone ?? ''),
    email: email ?? '',
  };
}

export function ContactFields({ field }: Pick<FormState<Contacts>, 'field'>): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      <TextField
        {...field('town')}
        label={t('onboarding.town')}
        autoComplete="off"
        maxLength={100}
      />
      <TextField
        {...field('address')}
        label={t('onboarding.address')}
        autoComplete="off"
        maxLength={200}
      />
      <TextField
        {...field('phone')}
        type="tel"
        label={t('auth.phone')}
        autoComplete="off"
        maxLength={30}
      />
      <TextField
        {...field('email')}
        type="email"
        label={t('auth.email')}
        autoComplete="off"
        maxLength={MAX_EMAIL_LENGTH}
      />
    </>
  );
}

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
  const report = useReport();
  // Shrinking would turn a logo's clear background black, so only a photo-sized one is shrunk.
  const pick = async (file: File): Promise<Failure | undefined> => {
    const logo = file.type === 'image/jpeg' ? await shrink(file, LOGO_SIDE_PX) : file;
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
