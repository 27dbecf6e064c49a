import { ChevronRight, Save } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Notice, TONES } from '#src/components/notice.tsx';
import { STAGES } from '#src/features/payments/payment-stage.ts';
import { useLiveQuery } from '#src/lib/use-live-query.ts';
import { hasSignedOutGift } from '#src/offline/outbox.ts';
import { stageOf } from './gift-stage.ts';
import { useOpenGifts } from './use-gifts.ts';

/** Says that a signed-out member has given here, but neither who nor what. */
export function SignedOutGiftNotice(): ReactElement | null {
  const { t } = useTranslation();
  if (!useLiveQuery(hasSignedOutGift, false)) return null;
  return (
    <Notice tone="waiting" icon={Save}>
      <strong className="block">{t('give.same.left_title')}</strong>
      {t('give.same.left_text')}
    </Notice>
  );
}

/** Tells a giver who opens the app that a gift is unfinished, before they make it again. */
export function OpenGifts(): ReactElement | null {
  const { t } = useTranslation();
  const gifts = useOpenGifts();
  const [gift] = gifts;
  if (!gift?.summary) return <SignedOutGiftNotice />;
  const stage = stageOf(gift);
  const { icon: Icon, tone } = STAGES[stage];
  const { total_minor, currency, church } = gift.summary;
  const several = gifts.length > 1;
  return (
    <Link
      to={several ? '/gifts' : `/gifts/${gift.key}`}
      className={`flex min-h-14 items-center gap-3 rounded-2xl px-3 py-2 text-sm ${TONES[tone]}`}
    >
      <Icon className="size-5 shrink-0" />
      <span className="min-w-0 grow">
        <strong className="block">
          {several
            ? t('gift.list.several_open', { total: gifts.length })
            : t(`gift.stage.${stage}.title`)}
        </strong>{' '}
        {!several &&
          t('gift.amount_to', { amount: formatMoney(total_minor, currency), church: church.name })}
      </span>
      <ChevronRight className="size-5 shrink-0" />
    </Link>
  );
}
