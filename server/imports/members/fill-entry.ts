import { groupKey } from '#server/members/core/church-groups.ts';
import { betterBirth, phonesOf } from '#server/members/core/similarity.ts';
import type { RollEntry, MemberRecord } from '#server/members/core/tables/people.ts';
import { canText } from '#server/platform/read-contact.ts';
import { mobilesFirst, type MemberRow } from './read-members.ts';

type Phones = Pick<MemberRecord, 'phone' | 'otherPhone'>;

/** A single number takes the place of one of its kind, so that a landline does not push out a mobile. */
function filledPhones(known: Phones, given: Phones): Phones {
  const [had, sent] = [phonesOf(known), phonesOf(given)];
  if (sent.every((number) => had.includes(number))) return known;
  const replaced = had.find((number) => canText(number) === sent.some(canText));
  const kept = sent.length > 1 ? [] : had.filter((number) => number !== replaced);
  const [phone = null, otherPhone = null] = mobilesFirst([...sent, ...kept]);
  return { phone, otherPhone };
}

/** A filled cell replaces its value, and a blank one erases nothing. A member number is never changed. */
export function filledDetails(known: MemberRecord, given: MemberRecord): MemberRecord {
  const { phone, otherPhone } = filledPhones(known, given);
  return {
    name: given.name,
    memberNumber: known.memberNumber ?? given.memberNumber,
    phone,
    otherPhone,
    email: given.email ?? known.email,
    sex: given.sex ?? known.sex,
    bornOn: betterBirth(given.bornOn, known.bornOn),
    sourceId: given.sourceId ?? known.sourceId,
  };
}

/** Those of `wanted` that are other than they were. One that is undefined is not wanted. */
export function differing<Fields extends object>(
  before: Fields,
  wanted: Partial<Fields>,
): Partial<Fields> {
  const fields = Object.entries(wanted).filter(
    ([field, value]) => value !== undefined && value !== before[field as keyof Fields],
  );
  return Object.fromEntries(fields) as Partial<Fields>;
}

/** What a row changes about an entry, but for its household and groups. No file revives anyone. */
export function changesBy(
  entry: RollEntry,
  { details, status, isAdult }: MemberRow,
): Partial<RollEntry> {
  return differing(entry, {
    ...filledDetails(entry, details),
    isAdult,
    status: entry.status === 'deceased' ? undefined : status,
  });
}

export function groupsToJoin(isIn: string[], { groupNames }: MemberRow): string[] {
  const keys = new Set(isIn.map(groupKey));
  return groupNames.filter((name) => !keys.has(groupKey(name)));
}
