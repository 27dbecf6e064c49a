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
import type { AccountDetail } from '#common/identity/api/admin-users.ts';
import type { Call } from '#common/platform/api/call.ts';
import { Confirm } from '#src/components/confirm.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useSession } from '#src/lib/use-user.ts';
import { useCan } from '#src/staff/use-can.ts';
import { useSaved } from '#src/staff/use-saved.ts';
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
  path: string;
  method?: 'DELETE';
  harmless?: true;
  fits: (account: AccountDetail) => boolean;
}

const RESEND = 'account/confirmation/resend';

const ACTIONS: Action[] = [
  {
    name: 'approve',
    icon: UserCheck,
    path: 'approve',
    harmless: true,
    fits: ({ status, invited }) => status === 'pending_confirmation' && !invited,
  },
  {
    name: 'reactivate',
    icon: UserCheck,
    path: 'approve',
    harmless: true,
    fits: ({ status }) => status === 'deactivated',
  },
  {
    name: 'invite_again',
    icon: Send,
    path: RESEND,
    harmless: true,
    fits: ({ status, invited }) => invited && status !== 'deactivated',
  },
  {
    name: 'confirm_again',
    icon: Send,
    path: RESEND,
    harmless: true,
    fits: ({ status, invited, email, phone, meta }) =>
      !invited &&
      status !== 'deactivated' &&
      ((email !== null && !meta.email_verified) || (phone !== null && !meta.phone_verified)),
  },
  {
    name: 'reset_mfa',
    icon: ShieldOff,
    path: 'account/mfa/reset',
    fits: (account) => account.mfa_method !== null,
  },
  {
    name: 'expire_password',
    icon: RotateCcwKey,
    path: 'password/expire',
    fits: ({ status }) => status === 'active',
  },
  {
    name: 'remove_photo',
    icon: ImageOff,
    path: 'avatar',
    method: 'DELETE',
    fits: (account) => account.avatar_url !== null,
  },
  {
    name: 'deactivate',
    icon: UserX,
    path: 'deactivate',
    fits: ({ status }) => status !== 'deactivated',
  },
];

export function AccountActions({ account }: { account: AccountDetail }): ReactElement | null {
  const { t } = useTranslation();
  const can = useCan();
  const report = useReportFailure();
  const saved = useSaved();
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

  const accountPath = `admin/${isAdmin ? 'admins' : 'users'}/${account._id}`;
  const run = ({ name, path, method }: Action): void => {
    const call = {
      method: method ?? 'POST',
      path: `${accountPath}/${path}`,
    } as const;
    report(runMutation<Call>(call, saved(t(`people.done.${name}`))));
  };
  return (
    <>
      {account.contact_change && (
        <WaitingChange change={account.contact_change} name={account.name} path={accountPath} />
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
