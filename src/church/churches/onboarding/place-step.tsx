import { Info } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { ChurchName } from '#common/churches/api/church-fields.ts';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import { CHURCH_LEVELS, levelAbove } from '#common/churches/church-levels.ts';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { listRegions } from '#common/platform/api/places.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Form } from '#src/components/form.tsx';
import { Notice } from '#src/components/notice.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { ChurchPicker } from '#src/features/churches/church-picker.tsx';
import { useReportFailure } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useSession } from '#src/lib/use-session.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { choicesOf, namedChoices } from '#src/staff/choices.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import type { StepProps } from './step.ts';

function asPicked(church: ChurchName | null): PublicChurch | null {
  return (
    church && { ...church, town: null, parent_id: null, parent_name: null, accepts_gifts: false }
  );
}

export function PlaceStep({ application, save }: StepProps): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const registeredAs = useSession().user.church_profile?.name ?? '';
  const regions =
    useStaffQuery({ call: listRegions, query: { limit: MAX_PAGE_SIZE } }).data?.data ?? [];
  const form = useForm(
    {
      kind: application.claim ? 'claim' : 'new',
      church_id: asPicked(application.claim),
      name: application.name ?? registeredAs,
      level: application.level ?? 'assembly',
      parent_id: asPicked(application.parent),
      alone: application.level !== null && !application.parent && !application.claim,
      region_id: application.region_id ?? '',
    },
    {
      check: ({ kind, church_id, name, level, parent_id, alone }) =>
        kind === 'claim'
          ? { church_id: !church_id && t('onboarding.choose_church') }
          : {
              name: requiredProblem(t, name),
              parent_id:
                !alone &&
                parent_id?.level !== levelAbove(level) &&
                level !== 'hq' &&
                t('onboarding.choose_parent'),
            },
      send({ kind, church_id, name, level, parent_id, alone, region_id }) {
        if (kind === 'claim') return save({ church_id: church_id?._id }, { advance: true });
        const parent = !alone && parent_id?.level === levelAbove(level) ? parent_id : null;
        return save(
          {
            church_id: '',
            name,
            level,
            parent_id: parent?._id ?? '',
            region_id: level === 'area' ? region_id : '',
          },
          { advance: true },
        );
      },
    },
  );
  const { kind, level, alone, parent_id: parent } = form.values;
  const above = levelAbove(level);
  const twin = application.same_name;

  return (
    <Form {...form.frame} action={t('auth.continue')}>
      <ChoiceField
        {...form.field('kind')}
        legend={t('onboarding.listed')}
        columns={2}
        choices={choicesOf(['claim', 'new'], (value) => t(`onboarding.kind.${value}`))}
      />
      {kind === 'claim' ? (
        <ChurchPicker {...form.field('church_id')} label={t('home.church.title')} level="any" />
      ) : (
        <>
          <StaffTextField
            {...form.field('name')}
            label={t('auth.church_name')}
            maxLength={MAX_NAME_LENGTH}
          />
          <ChoiceField
            {...form.field('level')}
            legend={t('onboarding.level')}
            columns={2}
            choices={choicesOf(CHURCH_LEVELS.toReversed(), (value) => t(`staff.level.${value}`))}
          />
          {above && !alone && (
            <ChurchPicker
              key={above}
              {...form.field('parent_id')}
              value={parent?.level === above ? parent : null}
              label={t(`staff.level.${above}`)}

              level={above}
            />
          )}
          {above && <CheckField {...form.field('alone')} label={t('onboarding.stands_alone')} />}
          {level === 'area' && (
            <SelectField
              {...form.field('region_id')}
              label={t('onboarding.region')}
              choices={[{ value: '', label: t('account.none') }, ...namedChoices(regions)]}
            />
          )}
          {twin && (
            <div role="alert">
              <Notice tone="waiting" icon={Info}>
                {t(twin.claimable ? 'onboarding.twin' : 'onboarding.twin_taken', {
                  name: twin.name,
                })}
                {twin.claimable && (
                  <Button
                    className="mt-2 text-ink"
                    onClick={() => report(save({ church_id: twin._id }, { advance: true }))}
                  >
                    {t('onboarding.claim_it')}
                  </Button>
                )}
              </Notice>
            </div>
          )}
        </>
      )}
    </Form>
  );
}
