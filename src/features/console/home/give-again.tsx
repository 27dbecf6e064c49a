import { Pencil } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { Transaction } from '#common/giving/api/member.ts';
import type { SavedMethod } from '#common/payments/api/payments.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { parseGhanaMobile, suggestNetwork } from '#common/platform/phone.ts';
import { Button, ButtonLink } from '#src/components/button.tsx';
import {
  BLANK_DRAFT,
  readGivingDefaults,
  saveGiftDraft,
} from '#src/features/giving/give/gift-draft.ts';
import { SameGiftDialog, type SameGift } from '#src/features/giving/give/same-gift-dialog.tsx';
import { findSameMemberGift } from '#src/features/giving/history/find-same-gift.ts';
import { peopleCovered, typesCovered } from '#src/features/giving/others/describe-others.ts';
import { draftOfOthers } from '#src/features/giving/others/others-draft.ts';
import {
  isStillNamed,
  useHousemates,
  type Housemate,
} from '#src/features/giving/others/use-housemates.ts';
import { describeMethod, shownMethod } from '#src/features/payments/describe-method.ts';
import { canPay, payWith } from '#src/features/payments/methods-api.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { newId } from '#src/lib/new-id.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import type { NewGift } from '#src/offline/database.ts';
import { queueGift } from '#src/offline/outbox.ts';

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

/** Puts a gift's amounts into the give form, and leaves her the rest as she last had it. */
function fillForm(row: Transaction, housemates: Housemate[] | undefined): void {
  const { church, lines, others, currency, covered_fee_minor: feeMinor, anonymous } = row;
  const parts = lines.map(
    (line) => [line.offering_type_id, formatAmount(line.amount_minor, currency)] as const,
  );
  const [typeId = '', amount = ''] = parts[0] ?? [];
  saveGiftDraft({
    ...BLANK_DRAFT,
    ...readGivingDefaults(),
    typeId,
    amount,
    parts: parts.length > 1 ? Object.fromEntries(parts) : null,
    others: draftOfOthers(others, church._id, currency).filter(({ memberId }) =>
      isStillNamed(memberId, housemates),
    ),
    coverFee: feeMinor > 0,
    anonymous,
  });
}

/** Her latest gift online, or failing that her latest envelope. Recurring gifts look after themselves. */
function lastGiftOf(rows: Transaction[]): Transaction | undefined {
  const paid = rows.filter((row) => row.status === 'success' && !row.recurring_id);
  return paid.find((row) => !row.made_elsewhere) ?? paid[0];
}

function Label({ last, details }: { last: Transaction; details: string[] }): ReactElement {
  const { t, i18n } = useTranslation();
  return (
    <span className="min-w-0 leading-tight tabular-nums">
      {t('home.give_again', { amount: formatMoney(last.total_minor, last.currency) })}{' '}
      <span className="block text-sm font-normal">
        {[
          typesCovered(last, i18n.language),
          peopleCovered(t, last, i18n.language) ?? last.church.name,
          ...details,
        ].join(' · ')}
      </span>
    </span>
  );
}

/** One tap gives her last gift again, with no network too. If we do not know how she would pay, it opens in the form. */
export function GiveAgain({
  rows,
  saved,
}: {
  rows: Transaction[];
  saved: SavedMethod[];
}): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const reportWrite = useReportStorageFailure();
  // One id for as long as this button is on the screen, so that two taps are one gift.
  const [giftId] = useState(newId);
  const [sameGift, setSameGift] = useState<SameGift>();
  const last = lastGiftOf(rows);
  const housemates = useHousemates(last?.church._id);
  if (!last)
    return (
      <ButtonLink to="/give" look="main">
        {t('shell.welcome.start')}
      </ButtonLink>
    );

  const toForm = {
    to: `/give?church=${last.church.code}`,
    onClick: () => fillForm(last, housemates),
  };
  // A gift for other people opens in the form, where she sees each of them before she pays.
  const paying = !last.made_elsewhere && !last.others && methodFor(last, saved);
  if (!paying)
    return (
      <ButtonLink {...toForm} look="main">
        <Label last={last} details={[]} />
      </ButtonLink>
    );

  const gift = repeatOf(last, paying, giftId);
  async function give(): Promise<void> {
    const path = `/gifts/${await queueGift(gift)}`;
    if (location.pathname !== path) await navigate(path);
  }
  return (
    <div className="flex gap-2">
      <Button
        look="main"
        className="min-w-0 grow px-3!"
        onClick={() =>
          reportWrite(
            findSameMemberGift(gift, rows).then((same) => (same ? setSameGift(same) : give())),
          )
        }
      >
        <Label
          last={last}
          details={[describeMethod(t, shownMethod(gift.method, gift.cardLabel))]}
        />
      </Button>
      <ButtonLink
        {...toForm}
        icon={Pencil}
        aria-label={t('home.change_first')}
        title={t('home.change_first')}
      />
      {sameGift && (
        <SameGiftDialog
          same={sameGift}
          onGiveAnyway={() => reportWrite(give())}
          onClose={() => setSameGift(undefined)}
        />
      )}
    </div>
  );
}
