import type { TFunction } from 'i18next';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { allLinesOf } from '#common/giving/others.ts';
import { parseEmail } from '#common/platform/email.ts';
import type { Language } from '#common/platform/languages.ts';
import { parsePhone } from '#common/platform/phone.ts';
import { readMethod, type MethodProblems } from '#src/features/payments/read-method.ts';
import { session } from '#src/offline/current-session.ts';
import type { NewGift } from '#src/offline/database.ts';
import type { ReadOthers } from '../others/read-others.ts';
import type { GiftDraft } from './gift-draft.ts';
import { readAmounts, type Amounts } from './read-amounts.ts';

export interface ReadForm {
  amounts: Amounts;
  totalMinor: number;
  problems: MethodProblems & { contact?: string };
  /** Present once nothing is wrong. */
  gift?: NewGift;
}

/** For reading a form that is not about to be sent. */
export const NO_STAMP = { giftId: '', language: 'en' } as const;

/** Pasted text can hold characters that the server would refuse long after the tap. */
export function cleanText(typed: string): string | undefined {
  return typed.replace(/[\p{Cc}\p{Cs}]/gu, ' ').trim() || undefined;
}

function readContact(typed: string): { phone?: string; email?: string } | null {
  if (typed.trim() === '') return {};
  const email = parseEmail(typed);
  if (email) return { email };
  const phone = parsePhone(typed);
  return phone ? { phone } : null;
}

/** Catches all that can be caught before a gift is queued, and builds it if it is valid. */
export function readGiftForm(
  t: TFunction,
  draft: GiftDraft,
  church: PayableChurch,
  stamp: { giftId: string; language: Language },
  saved?: Pick<NewGift, 'method' | 'cardLabel'>,
  covered?: ReadOthers,
): ReadForm {
  const { _id, name, code, time_zone, currency } = church;
  const { others, asked, givingMinor: othersMinor = 0, isValid = true } = covered ?? {};
  const amounts = readAmounts(t, draft, church, othersMinor);
  const coveredFeeMinor = draft.coverFee ? amounts.feeMinor : 0;
  const totalMinor = amounts.givingMinor + othersMinor + coveredFeeMinor;
  const { method, problems: methodProblems } = saved
    ? { ...saved, problems: {} }
    : readMethod(t, draft, currency);
  const contact = readContact(draft.contact);
  const problems = { ...methodProblems, contact: contact ? undefined : t('give.problem.contact') };
  if (!method || !contact || !isValid || Object.keys(amounts.problems).length > 0) {
    return { amounts, totalMinor, problems };
  }

  const { lines } = amounts;
  const hasTithe = church.offering_types.some(
    (type) =>
      type.is_tithe &&
      allLinesOf({ lines, others }).some((line) => line.offering_type_id === type._id),
  );
  const months = hasTithe && draft.months.length > 0 ? [...draft.months].sort() : undefined;
  const identity = !draft.anonymous &&
    !session.get() && {
      name: cleanText(draft.name),
      member_number: cleanText(draft.memberNumber),
    };
  const gift: NewGift = {
    method,
    cardLabel: saved?.cardLabel,
    terms: {
      gift_id: stamp.giftId,
      church_id: _id,
      currency,
      lines: lines.map(({ offering_type_id, amount_minor }) => ({
        offering_type_id,
        amount_minor,
      })),
      others: asked,
      tithe_months: months,
      cover_fee: draft.coverFee,
      total_minor: totalMinor,
      giver: { ...contact, ...identity },
      note: cleanText(draft.note),
      anonymous: draft.anonymous,
      language: stamp.language,
    },
    summary: {
      church: { _id, name, code, time_zone },
      lines,
      others: asked && others,
      covered_fee_minor: coveredFeeMinor,
      total_minor: totalMinor,
      currency,
    },
  };
  return { amounts, totalMinor, problems, gift };
}
