import { Archive, ArchiveRestore, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  addChurchType,
  editChurchType,
  type ChurchOfferingType,
} from '#common/churches/api/church-profile.ts';
import { nameIn, type Language, type Names } from '#common/platform/languages.ts';
import { useChurch, useChurchTypes } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { Panel } from '#src/staff/panel.tsx';
import { NameFields } from '#src/staff/text-fields.tsx';

function TypeDialog({
  type,
  onClose,
}: {
  type?: ChurchOfferingType;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const { at } = useChurch();
  const report = useReportFailure();
  const edit = (
    id: string,
    changes: { names?: Names; is_tithe?: boolean; archived?: boolean },
  ): Promise<Failure | undefined> =>
    runMutation({ call: editChurchType, params: { id }, body: { ...at, ...changes } }, onClose);
  const form = useForm<Record<Language, string> & { is_tithe: boolean }>(
    { en: '', de: '', fr: '', pt: '', ...type?.names, is_tithe: type?.is_tithe ?? false },
    {
      check: ({ en }) => ({ en: requiredProblem(t, en) }),
      send: ({ is_tithe, ...names }) =>
        type
          ? edit(type._id, { names, is_tithe })
          : runMutation({ call: addChurchType, body: { ...at, names, is_tithe } }, onClose),
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t(type ? 'give.offering_type' : 'church.add_type')}
      text={t('church.type_names')}
      onClose={onClose}
    >
      <NameFields field={form.field} />
      <CheckField {...form.field('is_tithe')} label={t('church.is_tithe')} />
      {type && (
        <>
          {!type.archived && <p className="text-sm text-soft">{t('church.archive_text')}</p>}
          <Button
            icon={type.archived ? ArchiveRestore : Archive}
            onClick={() => report(edit(type._id, { archived: !type.archived }))}
          >
            {t(type.archived ? 'church.restore' : 'church.archive')}
          </Button>
        </>
      )}
    </FormDialog>
  );
}

export function TypesPanel(): ReactElement {
  const { t, i18n } = useTranslation();
  const [open, setOpen] = useState<ChurchOfferingType | 'new'>();
  return (
    <Panel title={t('church.offering_types')}>
      <Loaded query={useChurchTypes()}>
        {({ data: types }) => (
          <Rows>
            {types.map((type) => (
              <Row
                key={type._id}
                label={nameIn(type.names, i18n.language)}
                detail={t(
                  type.archived
                    ? 'church.archived'
                    : type.own
                      ? 'church.own_type'
                      : 'church.shared_type',
                )}
                onClick={type.own ? () => setOpen(type) : undefined}
              />
            ))}
          </Rows>
        )}
      </Loaded>
      <Button icon={Plus} onClick={() => setOpen('new')}>
        {t('church.add_type')}
      </Button>
      {open && (
        <TypeDialog type={open === 'new' ? undefined : open} onClose={() => setOpen(undefined)} />
      )}
    </Panel>
  );
}
