import { MailX, Send, UserMinus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { CHURCH_ROLES, ROLE_FLAGS, type ChurchRole } from '#common/churches/churches.ts';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import {
  editChurchUser,
  inviteChurchUser,
  removeChurchUser,
  type ChurchUser,
} from '#common/identity/api/church-users.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Notice } from '#src/components/notice.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm, type FieldProps } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useRunAction, useSaved } from '#src/staff/mutation-feedback.ts';
import { PersonContactFields } from '#src/staff/text-fields.tsx';

/** Only roles whose every flag the user holds here themselves. */
function RoleField({ value, problem, onChange }: FieldProps<ChurchRole>): ReactElement {
  const { t } = useTranslation();
  const { permissions } = useChurch().church;
  // Above an assembly nobody holds `view_givers`, and that must not stop them from naming its staff.
  const roles = CHURCH_ROLES.filter((role) =>
    ROLE_FLAGS[role].every((flag) => permissions[flag] || flag === 'view_givers'),
  );
  return (
    <div>
      <ChoiceField
        legend={t('staff.role')}
        columns={2}
        value={value}
        problem={problem}
        choices={choicesOf(roles, (role) => t(`church.role.${role}`))}
        onChange={onChange}
      />
      <p className="mt-1.5 text-sm text-soft">{t(`church.role_text.${value}`)}</p>
    </div>
  );
}

type Invitee = Record<'name' | 'email' | 'phone', string> & { role: ChurchRole };

interface WhichContactProps {
  invitee: Invitee;
  invite: (invitee: Invitee) => Promise<Failure | undefined>;
  onClose: () => void;
}

/** Neither is chosen at first, so a second tap on the form's button cannot answer it. */
function WhichContact({ invitee, invite, onClose }: WhichContactProps): ReactElement {
  const { t } = useTranslation();
  const { name, email, phone } = invitee;
  const form = useForm(
    { contact: '' },
    {
      check: ({ contact }) => ({ contact: contact === '' && t('church.choose_contact') }),
      send: ({ contact }) =>
        invite({ ...invitee, ...(contact === email ? { phone: '' } : { email: '' }) }),
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t('church.which_contact', { name })}
      text={t('church.which_contact_text')}
      action={t('staff.send_invitation')}
      onClose={onClose}
    >
      <ChoiceField
        {...form.field('contact')}
        legend={t('church.send_to')}
        choices={choicesOf([email, phone], (value) => value)}
      />
    </FormDialog>
  );
}

export function InviteDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const { at, church } = useChurch();
  const saved = useSaved(onClose, t('staff.invited'));
  const [differing, setDiffering] = useState(false);
  const invite = (values: Invitee): Promise<Failure | undefined> =>
    runMutation(
      { call: inviteChurchUser, body: { ...at, ...values, language: currentLanguage() } },
      saved,
    );
  const form = useForm<Invitee>(
    { name: '', email: '', phone: '', role: 'viewer' },
    {
      check: ({ name, email, phone }) => ({
        name: requiredProblem(t, name),
        email: !email.trim() && !phone.trim() && t('errors.contact_required'),
      }),
      async send(values) {
        const failure = await invite(values);
        if (failure?.code !== 'contacts_differ') return failure;
        setDiffering(true);
        return undefined;
      },
    },
  );
  if (differing)
    return (
      <WhichContact invitee={form.values} invite={invite} onClose={() => setDiffering(false)} />
    );
  return (
    <FormDialog
      {...form.frame}
      title={t('church.invite')}
      text={church.name}
      action={t('staff.send_invitation')}
      onClose={onClose}
    >
      <PersonContactFields
        name={form.field('name')}
        email={form.field('email')}
        phone={{ ...form.field('phone'), hint: t('church.invite_hint') }}
      />
      <RoleField {...form.field('role')} />
    </FormDialog>
  );
}

export function UserDialog({
  user,
  onClose,
}: {
  user: ChurchUser;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const { at, church } = useChurch();
  const runAction = useRunAction();
  const saved = useSaved(onClose);
  const [removing, setRemoving] = useState(false);
  const invited = user.invitation !== null;
  const params = { id: user._id };
  const form = useForm(
    { name: user.name, role: user.role },
    {
      check: ({ name }) => ({ name: requiredProblem(t, name) }),
      send: ({ name, role }) =>
        runMutation(
          { call: editChurchUser, params, body: { ...at, role, name: invited ? name : undefined } },
          saved,
        ),
    },
  );
  const remove = (): void =>
    runAction(
      { call: removeChurchUser, params, query: at, body: undefined },
      t('methods.removed'),
      onClose,
    );
  const inviteAgain = (): void => {
    const body = {
      ...at,
      name: user.name,
      role: user.role,
      email: user.email ?? undefined,
      phone: user.phone ?? undefined,
    };
    runAction({ call: inviteChurchUser, body }, t('staff.invited'), onClose);
  };

  if (removing) {
    return (
      <Confirm
        title={t('methods.remove_title', { name: user.name })}
        text={t(invited ? 'church.withdraw_text' : 'church.remove_user_text', {
          church: church.name,
        })}
        action={t('methods.remove')}
        onConfirm={remove}
        onClose={() => setRemoving(false)}
      />
    );
  }
  return (
    <FormDialog {...form.frame} title={user.name} text={church.name} onClose={onClose}>
      {user.invitation === 'undelivered' && (
        <Notice tone="bad" icon={MailX}>
          {t('church.undelivered_text')}
        </Notice>
      )}
      {invited && (
        <TextField {...form.field('name')} label={t('staff.name')} maxLength={MAX_NAME_LENGTH} />
      )}
      <RoleField {...form.field('role')} />
      {invited && (
        <Button icon={Send} onClick={inviteAgain}>
          {t('church.invite_again')}
        </Button>
      )}
      <Button look="danger" icon={UserMinus} onClick={() => setRemoving(true)}>
        {t('church.remove_user')}
      </Button>
    </FormDialog>
  );
}
