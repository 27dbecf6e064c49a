import type { OtherPerson, ShownOther } from '#common/giving/api/giving.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';

/** Someone else whom a gift covers, as typed. They are picked from the household, or else named by number. */
export interface OtherDraft {
  /** A number means someone else at another church. */
  churchId: string;
  memberId?: string;
  memberNumber: string;
  name: string;
  lines: { typeId: string; amount: string }[];
}

export function othersAt(others: OtherDraft[] | undefined, church: { _id: string }): OtherDraft[] {
  return (others ?? []).filter(({ churchId }) => churchId === church._id);
}

/** Puts the people of an earlier gift back into the form. */
export function draftOfOthers(
  others: OtherPerson[] | undefined,
  churchId: string,
  currency: Currency,
): OtherDraft[] {
  return (others ?? []).map(({ member_id, member_number = '', name = '', lines }) => ({
    churchId,
    memberId: member_id,
    memberNumber: member_number,
    name,
    lines: lines.map((line) => ({
      typeId: line.offering_type_id,
      amount: formatAmount(line.amount_minor, currency),
    })),
  }));
}

/** The people of a gift as its request names them. */
export function askForOthers(others: ShownOther[] | undefined): OtherPerson[] | undefined {
  if (!others?.length) return undefined;
  return others.map(({ lines, ...who }) => ({
    ...who,
    lines: lines.map(({ offering_type_id, amount_minor }) => ({ offering_type_id, amount_minor })),
  }));
}
