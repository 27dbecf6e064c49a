import { formatAmount } from '#common/platform/money/format-money.ts';
import { draftOfMethod } from '#src/features/payments/read-method.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { draftOfOthers } from '../others/others-draft.ts';
import { BLANK_DRAFT, saveGiftDraft } from './gift-draft.ts';

/** Puts a gift back into the form, to be corrected and given as a new one. */
export function draftFromGift({ terms, summary, method }: OutboxGift): void {
  if (!terms || !summary) return;
  const { giver = {}, lines, currency } = terms;
  const parts = lines.map(
    (line) => [line.offering_type_id, formatAmount(line.amount_minor, currency)] as const,
  );
  const [typeId = '', amount = ''] = parts[0] ?? [];
  saveGiftDraft({
    ...BLANK_DRAFT,
    ...draftOfMethod(method),
    churchCode: summary.church.code,
    typeId,
    amount,
    parts: parts.length > 1 ? Object.fromEntries(parts) : null,
    others: draftOfOthers(terms.others, terms.church_id, currency),
    coverFee: terms.cover_fee ?? false,
    contact: giver.email ?? giver.phone ?? '',
    name: giver.name ?? '',
    memberNumber: giver.member_number ?? '',
    note: terms.note ?? '',
    months: terms.tithe_months ?? [],
    anonymous: terms.anonymous ?? false,
    savedId: 'other',
    repeat: terms.recurring
      ? {
          frequency: terms.recurring.frequency,
          start: '',
          end: terms.recurring.end_day ?? '',
          time: terms.recurring.time ?? '',
        }
      : null,
  });
}
