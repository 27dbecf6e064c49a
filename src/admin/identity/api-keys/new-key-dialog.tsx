import { TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import { KEY_SCOPES, SCOPE_GRANTS, type KeyScope } from '#common/identity/access/api-keys.ts';
import { addApiKey } from '#common/identity/api/api-keys.ts';
import { Button } from '#src/components/button.tsx';
import { CheckList } from '#src/components/check-list.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Notice } from '#src/components/notice.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { ChurchPicker } from '#src/features/churches/church-picker.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { CodeBlock } from './code-block.tsx';

interface KeyForm {
  name: string;
  scopes: KeyScope[];
  reach: 'all' | 'one';
  church_id: PublicChurch | null;
  expires_on: string;
}

const BLANK: KeyForm = { name: '', scopes: [], reach: 'all', church_id: null, expires_on: '' };

export function NewKeyDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const [token, setToken] = useState<string>();
  const form = useForm(BLANK, {
    check: ({ name, scopes, reach, church_id: church }) => ({
      name: requiredProblem(t, name),
      scopes: scopes.every((scope) => scope === 'givers') && t('access.keys.choose_data'),
      church_id: reach === 'one' && !church && t('access.choose_church'),
    }),
    send({ name, scopes, reach, church_id: church, expires_on: lastDay }) {
      const body = {
        name,
        scopes,
        church_id: reach === 'one' ? church?._id : undefined,
        expires_on: lastDay || undefined,
      };
      return runMutation({ call: addApiKey, body }, (key) => {
        setToken(key.token);
      });
    },
  });
  if (token !== undefined)
    return (
      <Dialog title={t('access.keys.ready')} onClose={onClose}>
        <CodeBlock text={token} copyLabel={t('access.keys.copy')} />
        <Notice tone="waiting" icon={TriangleAlert}>
          {t('access.keys.once')}
        </Notice>
        <Button look="main" onClick={onClose}>
          {t('access.keys.kept')}
        </Button>
      </Dialog>
    );
  return (
    <FormDialog
      {...form.frame}
      title={t('access.keys.add')}
      text={t('access.keys.text')}
      action={t('access.keys.make')}
      onClose={onClose}
    >
      <StaffTextField
        {...form.field('name')}
        label={t('people.name')}
        hint={t('access.keys.name_hint')}
        maxLength={60}
      />
      <CheckList
        {...form.field('scopes')}
        legend={t('access.keys.reads')}
        choices={KEY_SCOPES.map((value) => ({
          value,
          label: t(`access.keys.scope.${value}`),
          disabled: !can(SCOPE_GRANTS[value]),
        }))}
      />
      <ChoiceField
        {...form.field('reach')}
        legend={t('access.applies_to')}
        columns={2}
        choices={[
          { value: 'all', label: t('access.keys.all_churches') },
          { value: 'one', label: t('access.only_church') },
        ]}
      />
      {form.values.reach === 'one' && (
        <ChurchPicker
          {...form.field('church_id')}
          level="any"
          label={t('home.church.title')}
          hint={t('access.keys.church_hint')}
        />
      )}
      <TextField
        {...form.field('expires_on')}
        type="date"
        label={t('access.keys.last_day')}
        hint={t('access.keys.last_day_hint')}
        max="2999-12-31"
      />
    </FormDialog>
  );
}
