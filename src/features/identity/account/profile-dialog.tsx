import { Camera } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import type { User } from '#common/identity/api/user.ts';
import { IMAGE_TYPES } from '#common/platform/uploads.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { FileButton } from '#src/components/file-button.tsx';
import { Form } from '#src/components/form.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { asPickedChurch, ChurchPicker } from '#src/features/churches/church-picker.tsx';
import { toFormData, shrinkImage } from '#src/lib/files.ts';
import { useReportFailure } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { saveProfile } from './save-profile.ts';

const PHOTO_SIDE_PX = 640;

export function Avatar({ user: { avatar_url: url, name } }: { user: User }): ReactElement {
  const { t } = useTranslation();
  const initial = Array.from(name)[0]?.toUpperCase();
  // The initial is behind the photo, and shows if that cannot be fetched.
  return (
    <span className="relative grid size-16 shrink-0 place-items-center overflow-hidden rounded-full bg-accent-wash text-2xl font-bold text-accent">
      <span aria-hidden>{initial}</span>
      {url && (
        <img
          key={url}
          src={url}
          alt={t('account.photo')}
          onError={(event) => (event.currentTarget.hidden = true)}
          className="absolute inset-0 size-full"
        />
      )}
    </span>
  );
}

export function ProfileDialog({
  user,
  onClose,
}: {
  user: User;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const form = useForm(
    { name: user.name, church_id: asPickedChurch(user.church) },
    {
      check: ({ name }) => ({ name: requiredProblem(t, name) }),
      send: ({ name, church_id }) => saveProfile({ name, church_id: church_id?._id }, onClose),
    },
  );
  const upload = ([file]: File[]): void => {
    if (file)
      report(
        shrinkImage(file, PHOTO_SIDE_PX).then((photo) =>
          saveProfile({}, undefined, toFormData({}, 'avatar', [photo])),
        ),
      );
  };
  return (
    <Dialog title={t('account.edit')} dismiss="close" onClose={onClose}>
      <div className="flex flex-wrap items-center gap-3 text-sm">
        <Avatar user={user} />
        <FileButton
          label={t('account.choose_photo')}
          icon={Camera}
          types={IMAGE_TYPES}
          onPick={upload}
        />
        {user.avatar_url && (
          <Button look="quiet" onClick={() => report(saveProfile({ remove_avatar: true }))}>
            {t('account.remove_photo')}
          </Button>
        )}
      </div>
      <Form {...form.frame} action={t('account.save')}>
        <TextField
          {...form.field('name')}
          label={t('give.name')}
          autoComplete="name"
          maxLength={MAX_NAME_LENGTH}
        />
        {user.user_type === 'member' && <ChurchPicker {...form.field('church_id')} />}
      </Form>
    </Dialog>
  );
}
