import { ArrowDown, ArrowUp, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PlannedEvent } from '#common/events/api/admin-events.ts';
import { addField, editField, orderFields, removeField } from '#common/events/api/event-parts.ts';
import { FIELD_TYPES, hasOptions } from '#common/events/kinds.ts';
import { MAX_ANSWER_LENGTH, MAX_LABEL_LENGTH, MAX_OPTIONS } from '#common/events/limits.ts';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { joinDetails } from '#src/staff/format.ts';
import { IconButton } from '#src/staff/icon-button.tsx';
import { useRunAction, useSaved } from '#src/staff/mutation-feedback.ts';
import { IntegerField, integerProblem, StaffTextField } from '#src/staff/text-fields.tsx';
import { RowActions } from '../centers/center-lists.tsx';
import { useMayPlan, type OfEvent } from './event-frame.tsx';

type Question = PlannedEvent['fields'][number];

function FieldDialog({
  event,
  question,
  onClose,
}: OfEvent & { question?: Question; onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const {
    label = '',
    type = 'text',
    required = false,
    options = [],
    max_length = 0,
    max_selections = 0,
  } = question ?? {};
  const linesOf = (typed: string): string[] =>
    typed
      .split('\n')
      .map((each) => each.trim())
      .filter(Boolean);
  function optionsProblem(lines: string[]): string | false {
    if (new Set(lines).size < 2) return t('errors.options_needed');
    return (
      (lines.length > MAX_OPTIONS || lines.some((each) => each.length > MAX_LABEL_LENGTH)) &&
      t('planning.options_limit', { most: MAX_OPTIONS, length: MAX_LABEL_LENGTH })
    );
  }
  const form = useForm(
    {
      label,
      type,
      required,
      options: options.join('\n'),
      max_length: String(max_length || ''),
      max_selections: String(max_selections || ''),
    },
    {
      check: (values) => ({
        label: requiredProblem(t, values.label),
        options: hasOptions(values.type) && optionsProblem(linesOf(values.options)),
        max_length:
          values.type === 'text' &&
          integerProblem(t, values.max_length, 0, MAX_ANSWER_LENGTH, 'optional'),
        max_selections:
          values.type === 'multiple_choice' &&
          integerProblem(t, values.max_selections, 0, MAX_OPTIONS, 'optional'),
      }),
      send(values) {
        const body = {
          ...values,
          options: hasOptions(values.type) ? linesOf(values.options) : [],
          max_length: values.type === 'text' ? Number(values.max_length) : 0,
          max_selections: values.type === 'multiple_choice' ? Number(values.max_selections) : 0,
        };
        return question
          ? runMutation(
              {
                call: editField,
                params: { id: event._id, field_id: question._id },
                body: { ...body, version: question.version },
              },
              saved,
            )
          : runMutation({ call: addField, params: { id: event._id }, body }, saved);
      },
    },
  );
  const chosen = form.values.type;
  return (
    <FormDialog
      {...form.frame}
      title={t(question ? 'planning.edit_field' : 'planning.add_field')}
      text={question && t('planning.answers_stay')}
      onClose={onClose}
    >
      <StaffTextField
        {...form.field('label')}
        label={t('planning.question')}
        maxLength={MAX_LABEL_LENGTH}
      />
      <SelectField
        {...form.field('type')}
        label={t('planning.answer_type')}
        choices={choicesOf(FIELD_TYPES, (value) => t(`planning.field_type.${value}`))}
      />
      {hasOptions(chosen) && (
        <TextArea
          {...form.field('options')}
          label={t('planning.options')}
          hint={t('planning.options_hint')}
          rows={4}
        />
      )}
      {chosen === 'text' && (
        <IntegerField
          {...form.field('max_length')}
          label={t('planning.max_length')}
          hint={t('planning.empty_no_limit')}
        />
      )}
      {chosen === 'multiple_choice' && (
        <IntegerField
          {...form.field('max_selections')}
          label={t('planning.max_selections')}
          hint={t('planning.empty_no_limit')}
        />
      )}
      <CheckField {...form.field('required')} label={t('planning.required')} />
    </FormDialog>
  );
}

export function FieldsTab({ event }: OfEvent): ReactElement {
  const { t } = useTranslation();
  const mayPlan = useMayPlan(event);
  const report = useReportFailure();
  const runAction = useRunAction();
  const [open, setOpen] = useState<{ to: 'edit' | 'remove'; question?: Question }>();
  const close = (): void => setOpen(undefined);
  const { _id: id, fields } = event;
  function move(from: number, to: number): void {
    const field_ids = fields.map(({ _id }) => _id);
    field_ids.splice(to, 0, ...field_ids.splice(from, 1));
    report(runMutation({ call: orderFields, params: { id }, body: { field_ids } }));
  }
  const remove = (field_id: string): void =>
    runAction({ call: removeField, params: { id, field_id } }, t('outreach.removed'));
  const going = open?.to === 'remove' && open.question;
  return (
    <div className="flex max-w-3xl flex-col gap-4">
      {mayPlan && (
        <Button icon={Plus} className="self-start text-sm" onClick={() => setOpen({ to: 'edit' })}>
          {t('planning.add_field')}
        </Button>
      )}
      <p className="text-sm text-soft">{t('planning.always_asked')}</p>
      {fields.length > 0 && (
        <ul aria-label={t('planning.tab.fields')} className="card divide-y divide-line">
          {fields.map((question, index) => (
            <li
              key={question._id}
              className="flex flex-wrap items-center justify-end gap-x-3 gap-y-2 px-4 py-3"
            >
              <span className="min-w-0 grow basis-56 font-medium">
                {question.label}{' '}
                <span className="block text-sm font-normal text-soft">
                  {joinDetails(
                    t(`planning.field_type.${question.type}`),
                    question.required && t('planning.required'),
                    question.options.join(', '),
                  )}
                </span>
              </span>
              {mayPlan && (
                <RowActions
                  name={question.label}
                  onEdit={() => setOpen({ to: 'edit', question })}
                  onRemove={() => setOpen({ to: 'remove', question })}
                >
                  <IconButton
                    icon={ArrowUp}
                    label={`${t('planning.move_up')}: ${question.label}`}
                    disabled={index === 0}
                    onClick={() => move(index, index - 1)}
                  />
                  <IconButton
                    icon={ArrowDown}
                    label={`${t('planning.move_down')}: ${question.label}`}
                    disabled={index === fields.length - 1}
                    onClick={() => move(index, index + 1)}
                  />
                </RowActions>
              )}
            </li>
          ))}
        </ul>
      )}
      {open?.to === 'edit' && (
        <FieldDialog event={event} question={open.question} onClose={close} />
      )}
      {going && (
        <Confirm
          title={t('outreach.remove_named', { name: going.label })}
          text={t('planning.answers_stay')}
          action={t('outreach.remove')}
          onConfirm={() => remove(going._id)}
          onClose={close}
        />
      )}
    </div>
  );
}
