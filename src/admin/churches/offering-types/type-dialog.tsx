import { Archive, ArchiveRestore, Trash } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  addAdminType,
  editAdminType,
  getAdminType,
  removeAdminType,
  type AdminOfferingType,
} from '#common/churches/api/admin-offering-types.ts';
import { nameIn, type Language } from '#common/platform/languages.ts';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Form } from '#src/components/form.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { ActionDialog } from '#src/staff/form-dialog.tsx';
import { formatCount } from '#src/staff/format.ts';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { NameFields } from '#src/staff/text-fields.tsx';
import { PlacesField, type Places } from './places-field.tsx';

interface TypeDialogProps {
  /** As it was when the dialog opened. Undefined for a new one. */
  type?: AdminOfferingType;
  onClose: () => void;
}

/** Removes a type that nothing uses, archives one that is used, or restores one. */
function RetireDialog({
  type,
  step,
  onBack,
  onClose,
}: Required<TypeDialogProps> & {
  step: 'archive' | 'restore' | 'remove';
  onBack: () => void;
}): ReactElement {
  const { t, i18n } = useTranslation();
  const saved = useSaved(onClose);
  const params = { id: type._id };
  const uses = useStaffQuery({ call: getAdminType, params }).data;
  const refused =
    step === 'remove' && uses !== undefined && uses.gift_count + uses.recurring_count > 0;
  const doing = refused ? 'archive' : step;
  const send = (): Promise<Failure | undefined> =>
    doing === 'remove'
      ? runMutation({ call: removeAdminType, params }, saved)
      : runMutation(
          {
            call: editAdminType,
            params,
            body: { archived: doing === 'archive', version: type.version },
          },
          saved,
        );
  const title = nameIn(type.names, i18n.language);
  const used = (
    <Facts
      rows={[
        [t('church.gifts'), uses && formatCount(uses.gift_count)],
        [t('church.recurring_offerings'), uses && formatCount(uses.recurring_count)],
      ]}
    />
  );
  if (refused && type.archived)
    return (
      <Dialog title={title} onClose={onBack}>
        <p className="text-soft">{t('setup.used_text')}</p>
        {used}
        <Button onClick={onBack}>{t('shell.back')}</Button>
      </Dialog>
    );
  const texts = {
    archive: t('church.archive_text'),
    restore: t('setup.restore_text'),
    remove: t('setup.remove_text'),
  };
  const actions = {
    archive: t('church.archive'),
    restore: t('church.restore'),
    remove: t('methods.remove'),
  };
  return (
    <ActionDialog
      send={send}
      title={title}
      text={refused ? `${t('setup.used_text')} ${texts.archive}` : texts[doing]}
      look={doing === 'restore' ? 'main' : 'danger'}
      action={actions[doing]}
      onClose={onBack}
    >
      {used}
    </ActionDialog>
  );
}

export function TypeDialog({ type, onClose }: TypeDialogProps): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const [step, setStep] = useState<'archive' | 'restore' | 'remove'>();
  const form = useForm<Record<Language, string> & { is_tithe: boolean; places: Places }>(
    {
      en: '',
      de: '',
      fr: '',
      pt: '',
      ...type?.names,
      is_tithe: type?.is_tithe ?? false,
      places: type && !type.every_church ? type.churches : null,
    },
    {
      check: ({ en, places }) => ({
        en: requiredProblem(t, en),
        places: places?.length === 0 && t('setup.choose_one'),
      }),
      async send({ places, is_tithe, ...names }) {
        const churches = type?.owner
          ? undefined
          : (places ?? []).map(({ _id, and_under }) => ({ church_id: _id, and_under }));
        const failure = await (type
          ? runMutation(
              {
                call: editAdminType,
                params: { id: type._id },
                body: { names, is_tithe, churches, version: type.version },
              },
              saved,
            )
          : runMutation({ call: addAdminType, body: { names, is_tithe, churches } }, saved));
        return failure?.kind === 'refused'
          ? { ...failure, field: failure.field?.replace('names.', '') }
          : failure;
      },
    },
  );
  if (type && step)
    return (
      <RetireDialog type={type} step={step} onBack={() => setStep(undefined)} onClose={onClose} />
    );
  return (
    <Dialog
      title={t(type ? 'give.offering_type' : 'church.add_type')}
      dismiss="back"
      onClose={onClose}
    >
      <p className="text-soft">{t('church.type_names')}</p>
      <Form {...form.frame} action={t('account.save')}>
        <div className="grid gap-4 sm:grid-cols-2">
          <NameFields field={form.field} />
        </div>
        <CheckField {...form.field('is_tithe')} label={t('church.is_tithe')} />
        {type?.owner ? (
          <Facts rows={[[t('setup.taken_by'), type.owner.name]]} />
        ) : (
          <PlacesField {...form.field('places')} />
        )}
      </Form>
      {type && (
        <div className="flex flex-wrap gap-2 *:grow">
          <Button
            icon={type.archived ? ArchiveRestore : Archive}
            onClick={() => setStep(type.archived ? 'restore' : 'archive')}
          >
            {t(type.archived ? 'church.restore' : 'church.archive')}
          </Button>
          <Button icon={Trash} onClick={() => setStep('remove')}>
            {t('methods.remove')}
          </Button>
        </div>
      )}
    </Dialog>
  );
}
