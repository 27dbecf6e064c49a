import {
  ArrowRightLeft,
  BellOff,
  Merge,
  Pencil,
  Trash2,
  Undo2,
  Unlink,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { unlinkAccount } from '#common/members/api/roll-ties.ts';
import {
  removeRollMember,
  takeBackTransfer,
  type RollMember,
  type RollMemberPage,
} from '#common/members/api/roll.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Notice } from '#src/components/notice.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { MemberDialog } from './member-dialog.tsx';
import { MemberPicker } from './member-picker.tsx';
import { MergeDialog } from './merge-dialog.tsx';
import { TransferDialog } from './transfer-dialog.tsx';

type Step = 'edit' | 'find' | 'transfer' | 'unlink' | 'remove' | 'take_back' | RollMember;

export function MemberActions({ member }: { member: RollMemberPage }): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  const navigate = useNavigate();
  const runAction = useRunAction();
  const [step, setStep] = useState<Step>();
  const [withGifts, setWithGifts] = useState(false);
  const close = (): void => setStep(undefined);
  const { _id: id, name, transferred_to: goneTo } = member;
  const params = { id };
  const confirmed = {
    unlink: () =>
      runAction(
        { call: unlinkAccount, params, query: { with_gifts: String(withGifts) } },
        t('staff.saved'),
      ),
    take_back: () => runAction({ call: takeBackTransfer, params }, t('staff.saved')),
    remove: () =>
      runAction({ call: removeRollMember, params }, t('methods.removed'), () =>
        navigate(pathTo('/roll'), { replace: true }),
      ),
  };
  const button = (to: Step, icon: LucideIcon, label: string): ReactElement => (
    <Button icon={icon} onClick={() => setStep(to)}>
      {label}
    </Button>
  );

  return (
    <>
      {goneTo && (
        <Notice tone="neutral" icon={ArrowRightLeft}>
          {t('roll.transferred_to', { church: goneTo.name })}
        </Notice>
      )}
      {member.status === 'deceased' && (
        <Notice tone="neutral" icon={BellOff}>
          {t('roll.deceased_note')}
        </Notice>
      )}
      <div className="flex flex-wrap gap-2 text-sm empty:hidden max-sm:*:grow">
        {member.can_take_back && button('take_back', Undo2, t('roll.do.take_back'))}
        {!goneTo && (
          <>
            {button('edit', Pencil, t('roll.edit'))}
            {button('find', Merge, t('roll.merge'))}
            {member.status !== 'deceased' && button('transfer', ArrowRightLeft, t('roll.transfer'))}
            {member.has_account
              ? button('unlink', Unlink, t('roll.do.unlink'))
              : button('remove', Trash2, t('roll.do.remove'))}
          </>
        )}
      </div>
      {step === 'edit' && <MemberDialog member={member} onClose={close} />}
      {step === 'transfer' && <TransferDialog member={member} onClose={close} />}
      {step === 'find' && (
        <MemberPicker
          title={t('roll.merge')}
          text={t('roll.merge_find', { name })}
          canChoose={({ _id }) => _id !== id}
          onChoose={setStep}
          onClose={close}
        />
      )}
      {typeof step === 'object' && (
        <MergeDialog
          pair={[member, step]}
          onMerged={(kept) => void navigate(pathTo(`/roll/${kept}`), { replace: true })}
          onClose={close}
        />
      )}
      {(step === 'unlink' || step === 'remove' || step === 'take_back') && (
        <Confirm
          title={name}
          text={t(`roll.does.${step}`)}
          action={t(`roll.do.${step}`)}
          onConfirm={confirmed[step]}
          onClose={close}
        >
          {step === 'unlink' && (
            <CheckField
              label={t('roll.unlink_with_gifts')}
              value={withGifts}
              onChange={setWithGifts}
            />
          )}
        </Confirm>
      )}
    </>
  );
}
