import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { chooseJointStatement, type OwnHousehold } from '#common/members/api/households.ts';
import { SwitchField } from '#src/components/switch-field.tsx';
import { useOwnHouseholds } from '#src/features/members/households-api.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';

function namesOf(adults: OwnHousehold['adults']): string {
  return new Intl.ListFormat(currentLanguage()).format(adults.map(({ name }) => name));
}

/** Says who sees the member's giving, or would. */
function describeChoice(t: TFunction, { joint_statement: isOn, adults }: OwnHousehold): string {
  if (adults.length === 0) return t('joint.nobody_else');
  if (!isOn) return t('joint.off', { names: namesOf(adults) });
  const sharing = adults.filter((each) => each.joint_statement);
  const others = adults.filter((each) => !each.joint_statement);
  return [
    sharing.length > 0 && t('joint.on', { names: namesOf(sharing) }),
    others.length > 0 && t('joint.waiting', { names: namesOf(others) }),
  ]
    .filter(Boolean)
    .join(' ');
}

/** For each household that a member is in, their own choice of a joint statement. */
export function JointStatementChoices(): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const { data } = useOwnHouseholds();
  const choose = (id: string, joint_statement: boolean): void =>
    report(runMutation({ call: chooseJointStatement, params: { id }, body: { joint_statement } }));
  const shown = (data?.data ?? []).filter(
    (each) =>
      each.age_group !== 'minor' &&
      (!each.can_join || each.joint_statement || each.adults.length > 0),
  );
  return (
    <>
      {shown.map((each) => (
        <section key={each._id}>
          <h2 className="mb-1.5 text-sm font-semibold">
            {t('joint.household', { household: each.name, church: each.church.name })}
          </h2>
          <div className="card px-4 py-2.5">
            {each.can_join ? (
              <SwitchField
                label={t('joint.title')}
                hint={describeChoice(t, each)}
                checked={each.joint_statement}
                onChange={(isOn) => choose(each._id, isOn)}
              />
            ) : (
              <p className="font-medium">
                {t('joint.title')}{' '}
                <span className="block text-sm font-normal text-soft">
                  {t('errors.joint_needs_office')}
                </span>
              </p>
            )}
          </div>
        </section>
      ))}
    </>
  );
}
