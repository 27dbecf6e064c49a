import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { MemberDetails } from '#common/members/api/roll.ts';
import { formatBirth, type Likeness, type RollStatus } from '#common/members/roll.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { Badge } from '#src/components/badge.tsx';
import type { Fact } from '#src/components/facts.tsx';
import { joinDetails } from '#src/staff/format.ts';

export function MemberBadge({ status }: { status: RollStatus }): ReactElement {
  const { t } = useTranslation();
  return <Badge status={status} label={t(`roll.status.${status}`)} />;
}

export function memberFacts(t: TFunction, member: MemberDetails): Fact[] {
  const { phone, other_phone: other, email, sex, born_on: born } = member;
  return [
    [t('importer.column.member_number'), member.member_number],
    [t('importer.column.phone'), phone && formatPhone(phone)],
    [t('importer.column.other_phone'), other && formatPhone(other)],
    [t('importer.column.email'), email && <span className="wrap-anywhere">{email}</span>],
    [t('importer.column.sex'), sex && t(`roll.sex.${sex}`)],
    [t('importer.column.born_on'), born && formatBirth(born)],
    [t('importer.column.household'), member.household],
  ];
}

/** What tells a member from a namesake, on one line. */
export function describeMember({
  member_number: number,
  phone,
  email,
  born_on: born,
  household,
}: MemberDetails): string {
  return joinDetails(
    number,
    phone && formatPhone(phone),
    email,
    born && formatBirth(born),
    household,
  );
}

export function describeLikeness(t: TFunction, alike: Likeness[]): string {
  return alike.map((each) => t(`roll.alike.${each}`)).join(' · ');
}
