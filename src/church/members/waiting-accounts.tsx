import { BookUser, CircleCheck, Search, Smartphone, UserPlus, UserX } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  dismissAccount,
  linkAccount,
  listWaitingAccounts,
  type WaitingAccount,
} from '#common/members/api/roll-ties.ts';
import type { RollMember } from '#common/members/api/roll.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { RowButton } from '#src/staff/data-table.tsx';
import { joinDetails } from '#src/staff/format.ts';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { describeLikeness, describeMember } from './member-labels.tsx';
import { MemberPicker } from './member-picker.tsx';

function contactsOfAccount({ phone, email }: WaitingAccount): string {
  return joinDetails(phone && formatPhone(phone), email);
}

function LinkDialog({
  account,
  onClose,
}: {
  account: WaitingAccount;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const { at } = useChurch();
  const runAction = useRunAction();
  const [step, setStep] = useState<RollMember | 'search'>();
  const [withGifts, setWithGifts] = useState(true);
  const back = (): void => setStep(undefined);
  const params = { id: account._id };
  const link = (member_id?: string): void =>
    runAction(
      { call: linkAccount, params, body: { ...at, member_id, with_gifts: withGifts } },
      t('roll.link_done'),
      onClose,
    );
  const dismiss = (): void =>
    runAction({ call: dismissAccount, params, body: at }, t('staff.saved'), onClose);
  const contacts = contactsOfAccount(account) || t('roll.nothing_confirmed');

  if (step === 'search') {
    return (
      <MemberPicker
        title={account.name}
        text={t('roll.who_is_this')}
        canChoose={(member) => !member.has_account}
        onChoose={setStep}
        onClose={back}
      />
    );
  }
  if (step) {
    return (
      <Confirm
        title={t('roll.link')}
        text={t('roll.link_text', { name: step.name })}
        action={t('roll.link')}
        look="main"
        onConfirm={() => link(step._id)}
        onClose={back}
      >
        <Rows>
          <Row icon={Smartphone} label={account.name} detail={contacts} />
          <Row icon={BookUser} label={step.name} detail={describeMember(step)} />
        </Rows>
        <CheckField
          label={t('roll.link_with_gifts', { name: step.name })}
          value={withGifts}
          onChange={setWithGifts}
        />
      </Confirm>
    );
  }
  return (
    <Dialog title={account.name} dismiss="back" onClose={onClose}>
      <p className="text-soft wrap-anywhere">{contacts}</p>
      <Rows title={t('roll.who_is_this')}>
        {account.suggestions.map(({ member, alike }) => (
          <Row
            key={member._id}
            icon={BookUser}
            label={joinDetails(member.name, member.member_number)}
            detail={describeLikeness(t, alike)}
            onClick={() => setStep(member)}
          />
        ))}
        <Row icon={Search} label={t('roll.search_roll')} onClick={() => setStep('search')} />
        <Row icon={UserPlus} label={t('roll.link_as_new')} onClick={() => link()} />
        <Row icon={UserX} label={t('roll.not_a_member')} onClick={dismiss} />
      </Rows>
    </Dialog>
  );
}

export function WaitingAccounts(): ReactElement {
  const { t } = useTranslation();
  const [open, setOpen] = useState<WaitingAccount>();
  const [dismissed, setDismissed] = useState(false);
  return (
    <>
      <p className="max-w-3xl text-sm text-soft">{t('roll.accounts_text')}</p>
      <ResourceList
        label={t('roll.tab.accounts')}
        call={listWaitingAccounts}
        scope={{ ...useChurch().at, dismissed: String(dismissed) }}
        searchLabel={t('history.search')}
        actions={
          <CheckField label={t('roll.show_dismissed')} value={dismissed} onChange={setDismissed} />
        }
        empty={{
          icon: CircleCheck,
          title: t('roll.nobody_waits'),
          text: t('roll.nobody_waits_text'),
        }}
        columns={[
          {
            title: t('importer.column.name'),
            card: 'title',
            cell: (each) => <RowButton onClick={() => setOpen(each)}>{each.name}</RowButton>,
          },
          { title: t('roll.confirmed_contacts'), card: 'under', cell: contactsOfAccount },
          { title: t('roll.registered'), cell: (each) => formatTime(each.registered_at) },
          {
            title: t('roll.may_be'),
            cell: ({ suggestions }) => suggestions.map(({ member }) => member.name).join(', '),
          },
        ]}
      />
      {open && <LinkDialog account={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}
