import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { RollMember } from '#common/members/api/roll.ts';
import { CheckField } from '#src/components/check-field.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { describeMember } from './member-labels.tsx';
import { MemberPicker } from './member-picker.tsx';
import type { Answer } from './use-wallet-answers.ts';

interface WhoseGiftProps {
  giftId: string;
  /** The wallet that paid it, masked. */
  wallet: string | undefined;
  onAnswer: (answer: Answer) => void;
  onClose: () => void;
}

/** Credits a gift to any member. Its wallet may well be someone else's, so that is asked apart. */
export function WhoseGiftDialog({
  giftId,
  wallet,
  onAnswer,
  onClose,
}: WhoseGiftProps): ReactElement {
  const { t } = useTranslation();
  const [member, setMember] = useState<RollMember>();
  const [remember, setRemember] = useState(false);
  const [withEarlier, setWithEarlier] = useState(true);
  if (!member)
    return (
      <MemberPicker
        title={t('roll.wallets.whose')}
        text={t('roll.wallets.whose_text')}
        canChoose={() => true}
        onChoose={setMember}
        onClose={onClose}
      />
    );
  return (
    <Confirm
      title={member.name}
      text={describeMember(member)}
      action={t('roll.wallets.credit')}
      look="main"
      onConfirm={() =>
        onAnswer({ gift_id: giftId, member, remember, with_earlier: remember && withEarlier })
      }
      onClose={onClose}
    >
      {wallet !== undefined && (
        <CheckField
          label={t('roll.wallets.remember', { wallet })}
          value={remember}
          onChange={setRemember}
        />
      )}
      {remember && (
        <CheckField
          label={t('roll.wallets.with_earlier')}
          value={withEarlier}
          onChange={setWithEarlier}
        />
      )}
    </Confirm>
  );
}
