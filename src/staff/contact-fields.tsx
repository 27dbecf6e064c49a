import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  CHURCH_DETAILS,
  DETAIL_NAMES,
  mapDetails,
  type Details,
} from '#common/churches/church-details.ts';
import { formatPhone } from '#common/platform/phone.ts';
import type { Fact } from '#src/components/facts.tsx';
import type { FormState } from '#src/lib/use-form.ts';
import { StaffTextField } from './text-fields.tsx';

export type Contacts = Details<string>;

const INPUT_TYPES = { text: 'text', phone: 'tel', email: 'email' } as const;

export function contactsOf(church: Details): Contacts {
  return mapDetails((name, { kind }) =>
    (kind === 'phone' ? formatPhone : String)(church[name] ?? ''),
  );
}

/** The town is shown with the address. */
export function contactFacts(t: TFunction, church: Details): Fact[] {
  const address = [church.address, church.town].filter(Boolean).join(', ');
  const shown = { ...contactsOf(church), address, town: '' };
  return DETAIL_NAMES.map((name) => [t(CHURCH_DETAILS[name].label), shown[name]]);
}

export function ContactFields({ field }: Pick<FormState<Contacts>, 'field'>): ReactElement[] {
  const { t } = useTranslation();
  return DETAIL_NAMES.map((name) => {
    const { label, kind, maxLength } = CHURCH_DETAILS[name];
    return (
      <StaffTextField
        key={name}
        {...field(name)}
        type={INPUT_TYPES[kind]}
        label={t(label)}
        maxLength={maxLength}
      />
    );
  });
}
