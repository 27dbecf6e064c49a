import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { ChurchWallet } from '#common/churches/api/church-fields.ts';
import { toPlainLetters } from '#common/platform/fold-name.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Facts } from '#src/components/facts.tsx';
import { Notice } from '#src/components/notice.tsx';
import { session } from '#src/offline/current-session.ts';
import type { GiftSummary, OutboxGift } from '#src/offline/database.ts';
import { CancelButton } from './cancel-button.tsx';

interface WalletOfferProps {
  gift: OutboxGift;
  summary: GiftSummary;
  wallet: ChurchWallet;
}

/** All that the church's treasurer has to go by: what it is for, and whose it is. */
function referenceFor({ gift: { terms }, summary, wallet }: WalletOfferProps): string {
  const { giver, anonymous } = terms ?? {};
  const who = !anonymous && (giver?.member_number ?? giver?.name ?? session.get()?.user.name);
  const types = summary.lines.map((line) => line.names.en);
  return toPlainLetters([wallet.reference, ...types, who].filter(Boolean).join(' '));
}

export function WalletOffer(props: WalletOfferProps): ReactElement {
  const { t } = useTranslation();
  const { gift, summary, wallet } = props;
  const { total_minor: totalMinor, covered_fee_minor: feeMinor, currency } = summary;
  // A saved card needs no tap, and could be charged while the giver is in their wallet's menu.
  const unattended = gift.method?.kind === 'saved_card';

  return (
    <section aria-label={t('dial.give_now')} className="card flex flex-col gap-2 p-4">
      <h2 className="font-semibold">{t('dial.give_now')}</h2>
      <p className="text-sm text-soft">{t('dial.wallet_text')}</p>
      {unattended && (
        <Notice tone="waiting" icon={TriangleAlert}>
          {t('dial.cancel_first')}
        </Notice>
      )}
      <Facts
        rows={[
          [t('dial.wallet_number'), wallet.number],
          [t('dial.wallet_holder'), wallet.holder],
          [t('give.amount'), formatMoney(totalMinor - feeMinor, currency)],
          [t('gift.reference'), referenceFor(props)],
        ]}
      />
      {!unattended && <p className="text-sm text-soft">{t('dial.then_cancel')}</p>}
      <CancelButton
        gift={gift}
        look="plain"
        label={t(unattended ? 'gift.cancel.confirm' : 'dial.sent_it')}
      />
    </section>
  );
}
