import { Pencil } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  updateChurchProfile,
  type AdminChurchDetail,
  type AdminChurchProfile,
} from '#common/churches/api/admin-churches.ts';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { listRegions } from '#common/platform/api/places.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { formatDay } from '#common/platform/days.ts';
import { Button } from '#src/components/button.tsx';
import type { Choice } from '#src/components/choice-field.tsx';
import { Facts } from '#src/components/facts.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { toFormData } from '#src/lib/files.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { contactFacts, ContactFields, contactsOf } from '#src/staff/contact-fields.tsx';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { currencyLabel } from '#src/staff/format.ts';
import { CurrencyField, TimeZoneField } from '#src/staff/locale-fields.tsx';
import { LogoField } from '#src/staff/logo-field.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { Panel } from '#src/staff/panel.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { formatAncestors } from './church-labels.ts';

interface ProfileProps {
  church: AdminChurchDetail;
  profile: AdminChurchProfile;
}

const UPDATE = { call: updateChurchProfile } as const;

function useRegions(wanted: boolean): Choice<string>[] {
  const { data } = useStaffQuery(
    wanted ? { call: listRegions, query: { limit: MAX_PAGE_SIZE } } : null,
  );
  return data?.data.map(({ _id, name }) => ({ value: _id, label: name })) ?? [];
}

function ChurchProfileDialog({
  church,
  profile,
  regions,
  onClose,
}: ProfileProps & { regions: Choice<string>[]; onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const [version] = useState(profile.version);
  const { time_zone, currency } = profile;
  const form = useForm(
    {
      ...contactsOf(profile),
      name: church.name,
      code: church.code ?? '',
      founded_on: profile.founded_on ?? '',
      region_id: profile.region_id ?? '',
      time_zone,
      currency,
    },
    {
      check: ({ name, code }) => ({
        name: requiredProblem(t, name),
        code: requiredProblem(t, code),
      }),
      send: (values) =>
        runMutation({ ...UPDATE, params: { id: church._id }, body: { ...values, version } }, saved),
    },
  );
  return (
    <FormDialog {...form.frame} title={t('tree.edit_profile')} onClose={onClose}>
      <StaffTextField
        {...form.field('name')}
        label={t('importer.column.name')}
        maxLength={MAX_NAME_LENGTH}
      />
      <ContactFields field={form.field} />
      <TextField
        {...form.field('founded_on')}
        type="date"
        label={t('importer.column.founded_on')}
      />
      {church.level === 'area' && (
        <SelectField
          {...form.field('region_id')}
          label={t('onboarding.region')}
          choices={[{ value: '', label: t('account.none') }, ...regions]}
        />
      )}
      <TimeZoneField {...form.field('time_zone')} />
      {church.status === 'unclaimed' && (
        <>
          <CurrencyField {...form.field('currency')} />
          <StaffTextField {...form.field('code')} label={t('home.church.code')} maxLength={20} />
        </>
      )}
    </FormDialog>
  );
}

export function ChurchProfilePanel({ church, profile }: ProfileProps): ReactElement {
  const { t } = useTranslation();
  const regions = useRegions(church.level === 'area');
  const mayEdit = useCan()('Church:CanUpdate', church._id);
  const [editing, setEditing] = useState(false);
  const { founded_on: founded, logo_url: logo, version } = profile;
  const changeLogo = (file?: File): Promise<Failure | undefined> =>
    runMutation(
      { ...UPDATE, params: { id: church._id }, body: { remove_logo: true, version } },
      undefined,
      file && { form: toFormData({ version }, 'logo', [file]) },
    );
  return (
    <Panel title={t('tree.profile')}>
      <Facts
        rows={[
          [t('onboarding.level'), t(`staff.level.${church.level}`)],
          [t('home.church.code'), church.code],
          [t('onboarding.under'), formatAncestors(profile.ancestors)],
          [t('onboarding.region'), regions.find(({ value }) => value === profile.region_id)?.label],
          ...contactFacts(t, profile),
          [t('importer.column.founded_on'), founded && formatDay(founded)],
          [t('onboarding.time_zone'), profile.time_zone.replaceAll('_', ' ')],
          [t('onboarding.currency'), currencyLabel(profile.currency)],
        ]}
      />
      {mayEdit && (
        <div className="flex flex-wrap items-center gap-3 text-sm">
          <Button icon={Pencil} onClick={() => setEditing(true)}>
            {t('tree.edit_profile')}
          </Button>
          <LogoField url={logo} onChange={changeLogo} />
        </div>
      )}
      {editing && (
        <ChurchProfileDialog
          church={church}
          profile={profile}
          regions={regions}
          onClose={() => setEditing(false)}
        />
      )}
    </Panel>
  );
}
