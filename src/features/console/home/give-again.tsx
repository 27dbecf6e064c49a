import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { Transaction } from '#common/giving/api/member.ts';
import { isDirect } from '#common/giving/gifts.ts';
import type { SavedMethod } from '#common/payments/api/payments.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { parseGhanaMobile, suggestNetwork } from '#common/platform/phone.ts';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { readGivingDefaults } from '#src/features/giving/give/gift-draft.ts';
import { SameGiftDialog, type SameGift } from '#src/features/giving/give/same-gift-dialog.tsx';
import { findSameMemberGift } from '#src/features/giving/history/find-same-gift.ts';
import { typesOf } from '#src/features/giving/recurring/plan-row.tsx';
import { describeMethod, shownMethod } from '#src/features/payments/describe-method.ts';
import { canPay, payWith, useSavedMethods } from '#src/features/payments/methods-api.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { newId } from '#src/lib/new-id.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import { queueGift, type NewGift } from '#src/offline/outbox.ts';

/** How a gift could be paid again, if it can without typing anything. */
function methodFor(
  { method, currency }: Transaction,
  saved: SavedMethod[],
): Pick<NewGift, 'method' | 'cardLabel'> | undefined {
  const usable = saved.filter((each) => canPay(each, currency));
  if (method.phone)
    return { method: { kind: 'mobile_money', phone: method.phone, network: method.network } };
  if (method.kind === 'card') {
    const card = usable.find((each) => each._id === method.card_id);
    return card ? payWith(card) : { method: { kind: 'card' } };
  }
  const wallet = usable.find((each) => each.kind === 'mobile_money');
  if (wallet) return payWith(wallet);
  // The gift was made without signing in, so its wallet is not ours to know. Theirs is the likeliest.
  const { phone, network } = readGivingDefaults();
  const own = parseGhanaMobile(phone);
  const ownNetwork = network ?? suggestNetwork(phone);
  return own && ownNetwork
    ? { method: { kind: 'mobile_money', phone: own, network: ownNetwork } }
    : undefined;
}

function repeatOf(
  row: Transaction,
  paying: Pick<NewGift, 'method' | 'cardLabel'>,
  giftId: string,
): NewGift {
  const { church, currency, total_minor, covered_fee_minor, anonymous, lines } = row;
  const asked = lines.map(({ offering_type_id, amount_minor }) => ({
    offering_type_id,
    amount_minor,
  }));
  const terms = {
    gift_id: giftId,
    church_id: church._id,
    currency,
    lines: asked,
    cover_fee: covered_fee_minor > 0,
    total_minor,
    anonymous,
  };
  return {
    ...paying,
    terms: { ...terms, language: currentLanguage() },
    summary: { church, lines, covered_fee_minor, total_minor, currency },
  };
}

/** One tap gives the last gift again, with no network too. Recurring gifts look after themselves. */
export function GiveAgain({ rows }: { rows: Transaction[] }): ReactElement {
  const { t, i18n } = useTranslation();
  const navigate = useNavigate();
  const reportWrite = useReportStorageFailure();
  // One id for as long as this button is on the screen, so that two taps are one gift.
  const [giftId] = useState(newId);
  const [sameGift, setSameGift] = useState<SameGift>();
  const { data: methods, failure } = useSavedMethods();
  // Its method must not change under their thumb.
  if (!methods && !failure) return <div className="h-14 animate-pulse rounded-2xl bg-well" />;
  const saved = methods?.data ?? [];
  const last = rows.find(
    ({ status, recurring_id, method, made_elsewhere }) =>
      status === 'success' && !recurring_id && !made_elsewhere && !isDirect(method.kind),
  );
  const paying = last && methodFor(last, saved);
  if (!last || !paying)
    return (
      <ButtonLink to="/give" look="main">
        {t('shell.welcome.start')}
      </ButtonLink>
    );

  const gift = repeatOf(last, paying, giftId);
  async function give(): Promise<void> {
    const path = `/gifts/${await queueGift(gift)}`;
    if (location.pathname !== path) await navigate(path);
  }
  return (
    <>
      <Button
        look="main"
        className="flex-col gap-0! py-2! leading-tight tabular-nums"
        onClick={() =>
          reportWrite(
            findSameMemberGift(gift, rows).then((same) => (same ? setSameGift(same) : give())),
          )
        }
      >
        {t('home.give_again', { amount: formatMoney(last.total_minor, last.currency) })}{' '}
        <span className="text-sm font-normal">
          {[
            typesOf(last.lines, i18n.language),
            last.church.name,
            describeMethod(t, shownMethod(gift.method, gift.cardLabel)),
          ].join(' · ')}
        </span>
      </Button>
      {sameGift && (
        <SameGiftDialog
          same={sameGift}
          onGiveAnyway={() => reportWrite(give())}
          onClose={() => setSameGift(undefined)}
        />
      )}
    </>
  );
}
