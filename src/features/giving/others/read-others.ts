import type { TFunction } from 'i18next';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import type { OtherPerson, ShownOther } from '#common/giving/api/giving.ts';
import { keyOfOther } from '#common/giving/others.ts';
import { sumLines } from '#common/platform/money/split.ts';
import type { GiftDraft } from '../give/gift-draft.ts';
import { chosenType, readTypedAmount, type AmountProblem } from '../give/read-amounts.ts';
import { cleanText } from '../give/read-gift-form.ts';
import { askForOthers, othersAt, type OtherDraft } from './others-draft.ts';

export interface OtherProblems {
  number?: 'missing' | 'twice';
  /** For each of their lines. */
  amounts: (AmountProblem | undefined)[];
}

export interface ReadOthers {
  others: ShownOther[];
  /** The same as a request names them, if there are any. */
  asked: OtherPerson[] | undefined;
  givingMinor: number;
  /** For each person. */
  problems: OtherProblems[];
  /** Something else on the form that a gift for other people cannot have. */
  conflict?: 'anonymous' | 'repeat';
  isValid: boolean;
}

function readLines(
  t: TFunction,
  typed: OtherDraft['lines'],
  church: PayableChurch,
): { lines: ShownOther['lines']; amounts: OtherProblems['amounts'] } {
  const lines: ShownOther['lines'] = [];
  const hasAmount = typed.some(({ amount }) => amount.trim());
  const amounts = typed.map((line) => {
    if (hasAmount && !line.amount.trim()) return undefined;
    const read = readTypedAmount(t, line.amount, church.currency);
    const type = chosenType(line, church);
    if (typeof read !== 'number') return read;
    // Leaving a person out in silence would look like a gift that was never credited.
    if (read === 0 || !type) return { text: t('give.problem.empty') };
    const same = lines.find((each) => each.offering_type_id === type._id);
    if (same) same.amount_minor += read;
    else
      lines.push({
        offering_type_id: type._id,
        names: type.names,
        amount_minor: read,
        refunded_minor: 0,
      });
    return undefined;
  });
  return { lines, amounts };
}

/** The other people of a gift, and all that is wrong with them. */
export function readOthers(
  t: TFunction,
  draft: Pick<GiftDraft, 'others' | 'anonymous' | 'repeat'>,
  church: PayableChurch,
): ReadOthers {
  const others: ShownOther[] = [];
  const problems = othersAt(draft.others, church).map(
    ({ memberId, memberNumber, name, lines: typed }): OtherProblems => {
      const { lines, amounts } = readLines(t, typed, church);
      const who = memberId ? { member_id: memberId } : { member_number: cleanText(memberNumber) };
      const isTwice = others.some((other) => keyOfOther(other) === keyOfOther(who));
      others.push({ ...who, name: cleanText(name), lines });
      if (!memberId && !who.member_number) return { number: 'missing', amounts };
      return { number: isTwice ? 'twice' : undefined, amounts };
    },
  );
  const clash = draft.anonymous ? 'anonymous' : draft.repeat ? 'repeat' : undefined;
  const conflict = others.length > 0 ? clash : undefined;
  return {
    others,
    asked: askForOthers(others),
    givingMinor: sumLines(others.flatMap(({ lines }) => lines)),
    problems,
    conflict,
    isValid:
      !conflict && problems.every(({ number, amounts }) => !number && !amounts.some(Boolean)),
  };
}
