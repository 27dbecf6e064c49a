import { BookUser, Paperclip, Wallet } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { ChurchGift } from '#common/giving/api/church-transactions.ts';
import type { WalletQuestion } from '#common/members/api/wallets.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { formatCount } from '#src/staff/format.ts';
import { useWalletQuestions } from './roll-queries.ts';
import { useWalletAnswers } from './use-wallet-answers.ts';
import { WalletQuestionCard } from './wallet-question.tsx';
import { WhoseGiftDialog } from './whose-gift-dialog.tsx';

/** On a gift's page: the member who is credited with it, or the question who that is. */
export function GiftCredit({ gift }: { gift: ChurchGift }): ReactElement | null {
  const { t } = useTranslation();
  const { church, pathTo } = useChurch();
  const asked = useWalletQuestions({ gift_id: gift._id }).data;
  const answers = useWalletAnswers();
  const [answered, setAnswered] = useState<WalletQuestion>();
  const [withEarlier, setWithEarlier] = useState(true);
  const [choosing, setChoosing] = useState(false);
  const { giver, method } = gift;
  if (!asked || !giver || gift.church._id !== church._id) return null;

  const question = answered ?? asked.data[0];
  if (question)
    return (
      <section className="card @container">
        <h2 className="px-4 pt-4 font-semibold">{t('roll.wallets.whose')}</h2>
        <WalletQuestionCard
          question={question}
          answers={answers}
          withEarlier={withEarlier}
          onWithEarlier={setWithEarlier}
          onAnswered={() => setAnswered(question)}
        />
      </section>
    );
  if (giver.member_id !== undefined)
    return (
      <Rows>
        <Row
          icon={BookUser}
          label={giver.name ?? ''}
          detail={t('roll.wallets.on_roll')}
          to={pathTo(`/roll/${giver.member_id}`)}
        />
      </Rows>
    );
  const isSomeones = gift.channel !== undefined || (giver.name ?? giver.member_number) !== null;
  if (gift.status !== 'success' || !isSomeones) return null;
  return (
    <>
      <Button icon={Paperclip} onClick={() => setChoosing(true)}>
        {t('roll.wallets.credit_member')}
      </Button>
      {choosing && (
        <WhoseGiftDialog
          giftId={gift._id}
          wallet={method.phone_masked}
          onAnswer={(answer) => answers.answer([answer])}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}

/** Leads from the gifts to the queue, while it has something in it. */
export function WalletsWaiting(): ReactElement | null {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  const total = useWalletQuestions({ limit: 1 }).data?.total;
  if (!total) return null;
  return (
    <Rows>
      <Row
        icon={Wallet}
        label={t(total > 1 ? 'roll.wallets.waiting_many' : 'roll.wallets.waiting_one', {
          total: formatCount(total),
        })}
        to={pathTo('/roll/wallets')}
      />
    </Rows>
  );
}
