import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import { urnOf } from '#common/identity/access/codes.ts';
import { withNeededActions } from '#common/identity/access/needed-grants.ts';
import { addSpecialRule } from '#common/identity/api/user-access.ts';
import { CheckList } from '#src/components/check-list.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { ChurchPicker } from '#src/features/churches/church-picker.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import type { AccessDialogProps } from './give-role-dialog.tsx';
import { usePermissionLabels } from './permission-schema.ts';

/** A rule on one of these names a church. On any other resource it names a record of that kind. */
const BY_CHURCH = ['Church', 'Giver'];

/** The id in a pasted address, such as `…/admin/users/<id>`, or the id by itself. */
function idIn(pasted: string): string | undefined {
  return /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/iu.exec(pasted)?.[0].toLowerCase();
}

export function RuleDialog({ access, schema, onClose }: AccessDialogProps): ReactElement {
  const { t } = useTranslation();
  const words = usePermissionLabels(schema);
  const saved = useSaved(onClose);
  const blank = {
    effect: 'deny' as 'allow' | 'deny',
    kind: '',
    actions: [] as string[],
    reach: 'all' as 'all' | 'one',
    church: null as PublicChurch | null,
    link: '',
  };
  const targetOf = ({ kind, reach, church, link }: typeof blank): string | undefined => {
    if (reach === 'all') return '*';
    return BY_CHURCH.includes(kind) ? church?._id : idIn(link);
  };
  const form = useForm(blank, {
    check: (values) => ({
      kind: values.kind === '' && t('access.choose_one'),
      actions: values.actions.length === 0 && t('access.choose_one'),
      church: !targetOf(values) && t('access.choose_church'),
      link: !targetOf(values) && t('access.link_hint'),
    }),
    send(values) {
      const body = {
        user_id: access._id,
        effect: values.effect,
        actions: values.actions,
        resource: urnOf(values.kind, targetOf(values) ?? ''),
      };
      return runMutation({ call: addSpecialRule, body }, saved);
    },
  });
  const { effect, kind, reach } = form.values;
  const rule = { resource: urnOf(kind, '*'), actions: form.values.actions };
  const byChurch = BY_CHURCH.includes(kind);
  const resource = schema.resources.find(({ _id }) => _id === kind);
  const kinds = schema.resources
    .map((each) => ({ value: each._id, label: words.name(each) }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return (
    <FormDialog
      {...form.frame}
      title={t('access.add_rule')}
      text={t('access.rule_text', { name: access.name })}
      onClose={onClose}
    >
      <ChoiceField
        {...form.field('effect')}
        legend={t('access.rule_kind')}
        columns={2}
        choices={choicesOf(['allow', 'deny'], (value) => t(`access.effect.${value}`))}
      />
      <SelectField
        {...form.field('kind')}
        label={t('access.one.resources')}
        choices={[{ value: '', label: '' }, ...kinds]}
        onChange={(value) => {
          form.field('kind').onChange(value);
          form.field('actions').onChange([]);
        }}
      />
      {resource && (
        <>
          <CheckList
            {...form.field('actions')}
            value={(effect === 'allow' ? withNeededActions(rule) : rule).actions}
            legend={t('access.actions')}
            choices={resource.grants.map((each) => ({
              value: each.action,
              label: words.name(each),
            }))}
          />
          <ChoiceField
            {...form.field('reach')}
            legend={t('access.applies_to')}
            columns={2}
            choices={[
              { value: 'all', label: t('access.all_records') },
              { value: 'one', label: t(byChurch ? 'access.only_church' : 'access.only_record') },
            ]}
          />
          {reach === 'one' &&
            (byChurch ? (
              <ChurchPicker {...form.field('church')} level="any" label={t('home.church.title')} />
            ) : (
              <StaffTextField
                {...form.field('link')}
                label={t('access.link')}
                hint={t('access.link_hint')}
              />
            ))}
        </>
      )}
    </FormDialog>
  );
}
