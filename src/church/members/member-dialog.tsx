import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { SEXES, type Sex } from '#common/events/kinds.ts';
import { MAX_MEMBER_NUMBER_LENGTH, MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import {
  addRollMember,
  editRollMember,
  type MemberFields,
  type RollMember,
} from '#common/members/api/roll.ts';
import { formatBirth, parseBirth, ROLL_STATUSES, type RollStatus } from '#common/members/roll.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved, useToast } from '#src/staff/mutation-feedback.ts';
import { PersonContactFields, StaffTextField } from '#src/staff/text-fields.tsx';
import { GroupsField, HouseholdField } from './member-fields.tsx';
import { useRollSummary } from './roll-queries.ts';

type Typed = Record<
  | 'name'
  | 'member_number'
  | 'phone'
  | 'other_phone'
  | 'email'
  | 'born_on'
  | 'household'
  | 'household_id'
  | 'newGroup',
  string
> & { sex: Sex | ''; status: RollStatus; groups: string[] };

function typedFrom(member?: RollMember): Typed {
  return {
    name: member?.name ?? '',
    member_number: member?.member_number ?? '',
    phone: formatPhone(member?.phone ?? ''),
    other_phone: formatPhone(member?.other_phone ?? ''),
    email: member?.email ?? '',
    born_on: formatBirth(member?.born_on ?? ''),
    household: member?.household ?? '',
    household_id: member?.household_id ?? '',
    sex: member?.sex ?? '',
    status: member?.status ?? 'active',
    groups: member?.groups ?? [],
    newGroup: '',
  };
}

function fieldsFrom({ newGroup, groups, sex, born_on: born, ...rest }: Typed): MemberFields {
  return {
    ...rest,
    // The name of a household that was chosen may have changed since.
    household: rest.household_id ? undefined : rest.household,
    household_id: rest.household_id || null,
    new_household: !rest.household_id && rest.household.trim() !== '',
    sex: sex || null,
    born_on: parseBirth(born) ?? null,
    groups: newGroup.trim() ? [...groups, newGroup] : groups,
  };
}

/** Adds a member, or changes the one that is given. */
export function MemberDialog({
  member,
  onClose,
}: {
  member?: RollMember;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const { at } = useChurch();
  const saved = useSaved(onClose);
  const toast = useToast();
  // The version is the one that the form was filled from, whatever arrives while it is open.
  const [version] = useState(member?.version ?? '');
  const nextNumber = useRollSummary().data?.next_number;
  const { values, field, change, frame } = useForm(typedFrom(member), {
    check: ({ name, born_on: born }) => ({
      name: requiredProblem(t, name),
      born_on: born.trim() !== '' && parseBirth(born) === undefined && t('roll.birth_hint'),
    }),
    send: (typed, _id) =>
      member
        ? runMutation(
            {
              call: editRollMember,
              params: { id: member._id },
              body: { ...fieldsFrom(typed), version },
            },
            saved,
          )
        : runMutation({ call: addRollMember, body: { ...at, ...fieldsFrom(typed), _id } }, () => {
            toast(t('roll.added', { name: typed.name.trim() }));
            onClose();
          }),
  });
  return (
    <FormDialog {...frame} title={member?.name ?? t('roll.add')} onClose={onClose}>
      <PersonContactFields name={field('name')} email={field('email')} phone={field('phone')} />
      <StaffTextField
        {...field('other_phone')}
        label={t('importer.column.other_phone')}
        hint={t('households.other_phone_hint')}
        type="tel"
        maxLength={30}
      />
      <StaffTextField
        {...field('member_number')}
        label={t('importer.column.member_number')}
        hint={nextNumber && t('roll.next_number', { number: nextNumber })}
        maxLength={MAX_MEMBER_NUMBER_LENGTH}
      />
      <StaffTextField
        {...field('born_on')}
        label={t('importer.column.born_on')}
        hint={t('roll.birth_hint')}
        maxLength={12}
      />
      <div className="grid grid-cols-2 gap-2">
        <SelectField
          {...field('sex')}
          label={t('importer.column.sex')}
          choices={[
            { value: '', label: t('roll.not_given') },
            ...choicesOf(SEXES, (value) => t(`roll.sex.${value}`)),
          ]}
        />
        <SelectField
          {...field('status')}
          label={t('history.status')}
          choices={choicesOf(ROLL_STATUSES, (value) => t(`roll.status.${value}`))}
        />
      </div>
      <HouseholdField
        name={values.household}
        id={values.household_id}
        problem={field('household').problem ?? field('household_id').problem}
        onChange={change}
      />
      <GroupsField {...field('groups')} />
      <StaffTextField
        {...field('newGroup')}
        label={t('roll.new_group')}
        maxLength={MAX_NAME_LENGTH}
      />
    </FormDialog>
  );
}
