import {
  ImageOff,
  Info,
  Pencil,
  RotateCcwKey,
  Send,
  ShieldOff,
  UserCheck,
  UserX,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  removeAvatar,
  resendConfirmation,
  resetMfa,
  type AccountDetail,
} from '#common/identity/api/admin-users.ts';
import {
  approveUser,
  deactivateUser,
  expirePassword,
} from '#common/identity/api/administration.ts';
import { Confirm } from '#src/components/confirm.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { useSession } from '#src/lib/use-session.ts';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { useCan } from '#src/staff/use-can.ts';
import { forAccount } from './account-labels.tsx';
import { EditDialog } from './edit-dialog.tsx';
import { WaitingChange } from './waiting-change.tsx';

interface Action {
  name:
    | 'approve'
    | 'reactivate'
    | 'invite_again'
    | 'confirm_again'
    | 'reset_mfa'
    | 'expire_password'
    | 'remove_photo'
    | 'deactivate';
  icon: LucideIcon;
  call:
    | typeof approveUser
    | typeof resendConfirmation
    | typeof resetMfa
    | typeof expirePassword
    | typeof removeAvatar
    | typeof deactivateUser;
  harmless?: true;
  fits: (account: AccountDetail) => boolean;
}

const ACTIONS: Action[] = [
  {
    name: 'approve',
    icon: UserCheck,
    call: approveUser,
    harmless: true,
    fits: ({ status, invited }) => status === 'pending_confirmation' && !invited,
  },
  {
    name: 'reactivate',
    icon: UserCheck,
    call: approveUser,
    harmless: true,
    fits: ({ status }) => status === 'deactivated',
  },
  {
    name: 'invite_again',
    icon: Send,
    call: resendConfirmation,
    harmless: true,
    fits: ({ status, invited }) => invited && status !== 'deactivated',
  },
  {
    name: 'confirm_again',
    icon: Send,
    call: resendConfirmation,
    harmless: true,
    fits: ({ status, invited, email, phone, meta }) =>
      !invited &&
      status !== 'deactivated' &&
      ((email !== null && !meta.email_verified) || (phone !== null && !meta.phone_verified)),
  },
  {
    name: 'reset_mfa',
    icon: ShieldOff,
    call: resetMfa,
    fits: (account) => account.mfa_method !== null,
  },
  {
    name: 'expire_password',
    icon: RotateCcwKey,
    call: expirePassword,
    fits: ({ status }) => status === 'active',
  },
  {
    name: 'remove_photo',
    icon: ImageOff,
    call: removeAvatar,
    fits: (account) => account.avatar_url !== null,
  },
  {
    name: 'deactivate',
    icon: UserX,
    call: deactivateUser,
    fits: ({ status }) => status !== 'deactivated',
  },
];

export function AccountActions({ account }: { account: AccountDetail }): ReactElement | null {
  const { t } = useTranslation();
  const can = useCan();
  const runAction = useRunAction();
  const isSelf = useSession().user._id === account._id;
  const [open, setOpen] = useState<Action | 'edit'>();
  const close = (): void => setOpen(undefined);
  const isAdmin = account.user_type === 'admin';
  if (
    account.status === 'closed' ||
    !can(isAdmin ? 'Admin:CanUpdate' : 'User:CanUpdate', account._id)
  )
    return null;
  if (!account.within_rights)
    return (
      <Notice tone="neutral" icon={Info}>
        {t(isSelf ? 'people.own_account' : 'people.above_you')}
      </Notice>
    );

  const run = ({ name, call }: Action): void =>
    runAction(
      { call: forAccount(account, call), params: { id: account._id } },
      t(`people.done.${name}`),
    );
  return (
    <>
      {account.contact_change && (
        <WaitingChange change={account.contact_change} account={account} />
      )}
      <Rows>
        <Row icon={Pencil} label={t('people.edit')} onClick={() => setOpen('edit')} />
        {ACTIONS.filter((action) => action.fits(account)).map((action) => (
          <Row
            key={action.name}
            icon={action.icon}
            label={t(`people.act.${action.name}`)}
            onClick={() => setOpen(action)}
          />
        ))}
      </Rows>
      {open === 'edit' ? (
        <EditDialog account={account} onClose={close} />
      ) : (
        open && (
          <Confirm
            title={t(`people.act.${open.name}`)}
            text={t(`people.ask.${open.name}`, { name: account.name })}
            action={t(`people.act.${open.name}`)}
            look={open.harmless ? 'main' : 'danger'}
            onConfirm={() => run(open)}
            onClose={close}
          />
        )
      )}
    </>
  );
}
