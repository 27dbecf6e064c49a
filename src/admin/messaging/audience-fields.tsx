import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import { CHURCH_LEVELS, type ChurchLevel } from '#common/churches/church-levels.ts';
import { listGroups, listPublicGroups, type Group } from '#common/members/api/groups.ts';
import type { previewBroadcast } from '#common/messaging/api/broadcasts.ts';
import { AUDIENCES } from '#common/messaging/outreach.ts';
import type { CallInput } from '#common/platform/api/call.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { CheckField } from '#src/components/check-field.tsx';
import { ChoiceField, type Choice } from '#src/components/choice-field.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { ChurchPicker } from '#src/features/churches/church-picker.tsx';
import type { FormState } from '#src/lib/use-form.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';

export interface Draft {
  audience: (typeof AUDIENCES)[number];
  church_id: PublicChurch | null;
  level: ChurchLevel;
  group_id: string;
  staff_only: boolean;
  message: string;
}

/** The audience as the API takes it, once one has been chosen. */
export function chosenAudience(
  draft: Draft,
): CallInput<typeof previewBroadcast>['query'] | undefined {
  const { audience, church_id: church, level, group_id, staff_only } = draft;
  if (audience === 'level') return { audience, level, staff_only };
  if (audience === 'group') return group_id ? { audience, group_id } : undefined;
  return church ? { audience, church_id: church._id, staff_only } : undefined;
}

/** A group's church tells it from another of its name, for those who may see that. */
export function useGroupChoices(): Choice<string>[] {
  const can = useCan();
  const { data } = useStaffQuery({
    call: can('Group:CanView') ? listGroups : listPublicGroups,
    query: { limit: MAX_PAGE_SIZE },
  });
  const groups: (Pick<Group, '_id' | 'name'> & Partial<Group>)[] = data?.data ?? [];
  return groups.map(({ _id, name, church }) => ({
    value: _id,
    label: church ? `${name} · ${church.name}` : name,
  }));
}

export function AudienceFields({
  form,
  groups,
}: {
  form: FormState<Draft>;
  groups: Choice<string>[];
}): ReactElement {
  const { t } = useTranslation();
  const { audience } = form.values;
  return (
    <>
      <ChoiceField
        {...form.field('audience')}
        legend={t('outreach.sms.to')}
        choices={choicesOf(AUDIENCES, (value) => t(`outreach.sms.audience.${value}`))}
      />
      {audience === 'church' && (
        <ChurchPicker
          {...form.field('church_id')}
          level="any"
          label={t('outreach.church')}
          hint={t('outreach.sms.church_hint')}
        />
      )}
      {audience === 'level' && (
        <SelectField
          {...form.field('level')}
          label={t('onboarding.level')}
          choices={choicesOf(CHURCH_LEVELS, (value) => t(`outreach.sms.every.${value}`))}
        />
      )}
      {audience === 'group' ? (
        <SelectField
          {...form.field('group_id')}
          label={t('outreach.sms.group')}
          choices={[{ value: '', label: t('outreach.sms.choose_group') }, ...groups]}
        />
      ) : (
        <CheckField {...form.field('staff_only')} label={t('outreach.sms.staff_only')} />
      )}
    </>
  );
}
