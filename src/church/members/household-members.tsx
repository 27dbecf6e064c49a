import { FileText, Files, UserMinus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { editHousehold, type HouseholdPage } from '#common/members/api/households.ts';
import { AGE_GROUPS, hasBirthYear, type AgeGroup } from '#common/members/households.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { Form } from '#src/components/form.tsx';
import { Notice } from '#src/components/notice.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { IconButton } from '#src/staff/icon-button.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { Panel } from '#src/staff/panel.tsx';
import { describeMember, MemberBadge } from './member-labels.tsx';

type Member = HouseholdPage['members'][number];

interface Choice {
  age: AgeGroup;
  joint: boolean;
}

const IS_ADULT = { adult: true, minor: false, unknown: null };

function choiceOf(member: Member): Choice {
  return { age: member.age_group, joint: member.joint_statement };
}

function ChoiceFields({
  member,
  choice,
  onChange,
}: {
  member: Member;
  choice: Choice;
  onChange: (choice: Choice) => void;
}): ReactElement {
  const { t } = useTranslation();
  const { age, joint } = choice;
  return (
    <>
      {!hasBirthYear(member.born_on) && (
        <SelectField
          label={t('households.age')}
          value={age}
          choices={choicesOf(AGE_GROUPS, (value) => t(`households.ages.${value}`))}
          onChange={(chosen) => onChange({ age: chosen, joint: joint && chosen === 'adult' })}
        />
      )}
      {age === 'adult' ? (
        <CheckField
          label={t('households.has_chosen')}
          value={joint}
          onChange={(chosen) => onChange({ age, joint: chosen })}
        />
      ) : (
        <p className="py-1 text-sm text-soft">{t(`households.personal_as.${age}`)}</p>
      )}
    </>
  );
}

function JointNotice({ members }: { members: Member[] }): ReactElement {
  const { t, i18n } = useTranslation();
  const chosen = members.filter((each) => each.joint_statement).map((each) => each.name);
  const names = new Intl.ListFormat(i18n.language).format(chosen);
  return chosen.length > 1 ? (
    <Notice tone="good" icon={Files}>
      {t('households.shared_by', { names })}
    </Notice>
  ) : (
    <Notice tone="neutral" icon={FileText}>
      {t(chosen.length === 1 ? 'households.one_has_chosen' : 'households.all_personal', { names })}
    </Notice>
  );
}

/** A household's members, with who is an adult and who has chosen a joint statement. */
export function HouseholdMembers({
  household: { _id: id, members, version },
  onMoveOut,
}: {
  household: HouseholdPage;
  onMoveOut: (member: Member) => void;
}): ReactElement {
  const { t } = useTranslation();
  const { church, pathTo } = useChurch();
  const saved = useSaved();
  const canEdit = church.permissions.manage_roll;
  const staying = members.filter(({ status }) => status !== 'transferred');
  const { values, change, frame } = useForm<Record<string, Choice>>(
    Object.fromEntries(staying.map((member) => [member._id, choiceOf(member)])),
    {
      send(chosen) {
        const sent = staying.map((member) => {
          const { age, joint } = chosen[member._id] ?? choiceOf(member);
          const isAdult = hasBirthYear(member.born_on) ? undefined : IS_ADULT[age];
          return { _id: member._id, is_adult: isAdult, joint_statement: joint };
        });
        return runMutation(
          { call: editHousehold, params: { id }, body: { members: sent, version } },
          saved,
        );
      },
    },
  );
  const list = (
    <ul className="divide-y divide-line">
      {members.map((member) => (
        <li key={member._id} className="py-3 first:pt-0 last:pb-0">
          <fieldset
            aria-label={member.name}
            disabled={!canEdit}
            className="grid min-w-0 grid-cols-[1fr_auto] items-center gap-x-4 gap-y-1 md:grid-cols-[1fr_1fr_auto]"
          >
            <div className="min-w-0">
              <Link to={pathTo(`/roll/${member._id}`)} className="font-medium text-accent">
                {member.name}
              </Link>{' '}
              {member.status !== 'active' && <MemberBadge status={member.status} />}
              <p className="text-sm wrap-anywhere text-soft">
                {describeMember({ ...member, phone: null, email: null, household: null })}
              </p>
            </div>
            <div className="min-w-0 max-md:order-last max-md:col-span-2">
              {member.status !== 'transferred' && (
                <ChoiceFields
                  member={member}
                  choice={values[member._id] ?? choiceOf(member)}
                  onChange={(choice) => change({ [member._id]: choice })}
                />
              )}
            </div>
            <IconButton
              icon={UserMinus}
              label={t('households.move_out', { name: member.name })}
              disabled={member.transferred_to !== null}
              onClick={() => onMoveOut(member)}
            />
          </fieldset>
        </li>
      ))}
    </ul>
  );
  return (
    <div className="flex max-w-4xl flex-col gap-4">
      <JointNotice members={members} />
      <Panel title={t('home.church.menu.roll')}>
        {canEdit ? (
          <Form {...frame} action={t('account.save')}>
            {list}
            <p className="text-sm text-soft">{t('households.ask_each')}</p>
          </Form>
        ) : (
          list
        )}
      </Panel>
    </div>
  );
}
