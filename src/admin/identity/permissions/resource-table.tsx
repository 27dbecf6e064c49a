import { Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ACTION_CODE, RESOURCE_CODE } from '#common/identity/access/codes.ts';
import {
  addAction,
  addResource,
  editAction,
  editResource,
  removeAction,
  removeResource,
  type DescribedResource,
  type PermissionSchema,
  type ResourceAction,
} from '#common/identity/api/permissions.ts';
import { nameIn } from '#common/platform/languages.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Form } from '#src/components/form.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { DataTable } from '#src/staff/data-table.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { Origin } from './lists.tsx';
import { usePermissionLabels } from './permission-schema.ts';
import { RemoveButton } from './remove-button.tsx';

/** A new resource has no `parent` and no `item`. An action, new or not, has a `parent`. */
interface Subject {
  parent?: DescribedResource;
  item?: DescribedResource | ResourceAction;
}

function LabelDialog({ parent, item, onClose }: Subject & { onClose: () => void }): ReactElement {
  const { t, i18n } = useTranslation();
  const saved = useSaved(onClose);
  const codeField = parent ? 'action' : 'name';
  const form = useForm(
    { label: item?.names.en ?? '', name: '', action: '' },
    {
      check: (values) => ({
        label: requiredProblem(t, values.label),
        [codeField]:
          !item &&
          !(parent ? ACTION_CODE : RESOURCE_CODE).test(values[codeField]) &&
          t(`access.code_hint.${codeField}`),
      }),
      send({ label, name, action }) {
        const then = saved;
        if (item) {
          const call = parent ? editAction : editResource;
          return runMutation(
            { call, params: { id: item._id }, body: { label, version: item.version } },
            then,
          );
        }
        return parent
          ? runMutation({ call: addAction, body: { label, resource: parent._id, action } }, then)
          : runMutation({ call: addResource, body: { label, name } }, then);
      },
    },
  );
  const actions = item === undefined ? [] : 'grants' in item ? item.grants : [item];
  const usedBy = new Set(
    actions.flatMap((action) => action.used_by.map((names) => nameIn(names, i18n.language))),
  );
  if (actions.some((action) => action.rule_count > 0)) usedBy.add(t('access.rules'));
  return (
    <Dialog
      title={item?.names.en ?? t(parent ? 'access.add.actions' : 'access.add.resources')}
      dismiss="back"
      onClose={onClose}
    >
      {parent && <p className="text-soft">{nameIn(parent.names, i18n.language)}</p>}
      <Form {...form.frame} action={t('account.save')}>
        <StaffTextField {...form.field('label')} label={t('people.name')} maxLength={60} />
        {item ? (
          <Facts rows={[[t('access.code'), item._id]]} />
        ) : (
          <StaffTextField
            {...form.field(codeField)}
            label={t('access.code')}
            hint={t(`access.code_hint.${codeField}`)}
            spellCheck={false}
            maxLength={40}
          />
        )}
      </Form>
      {item && (
        <RemoveButton
          name={item.names.en}
          call={parent ? removeAction : removeResource}
          id={item._id}
          usedBy={[...usedBy]}
          onRemoved={onClose}
        />
      )}
    </Dialog>
  );
}

const CHIP = 'inline-flex min-h-7 items-center rounded-lg px-2';
const BUTTON = `${CHIP} font-medium text-accent hover:bg-accent-wash`;

export function ResourceTable({ schema }: { schema: PermissionSchema }): ReactElement {
  const { t } = useTranslation();
  const words = usePermissionLabels(schema);
  const editable = useCan()('Permission:CanUpdate');
  const [open, setOpen] = useState<Subject>();
  const actionsOf = (parent: DescribedResource): ReactElement => (
    <span className="flex flex-wrap gap-1 max-md:mt-1">
      {parent.grants.map((item) =>
        editable && !item.shipped ? (
          <button
            key={item._id}
            type="button"
            className={`${BUTTON} bg-accent-wash`}
            onClick={() => setOpen({ parent, item })}
          >
            {words.name(item)}
          </button>
        ) : (
          <span key={item._id} className={`${CHIP} bg-well`}>
            {words.name(item)}
          </span>
        ),
      )}
      {editable && (
        <button
          type="button"
          className={BUTTON}
          aria-label={`${t('access.add.actions')}: ${words.name(parent)}`}
          onClick={() => setOpen({ parent })}
        >
          <Plus className="size-4" />
        </button>
      )}
    </span>
  );
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2 text-sm">
        <p className="max-w-3xl text-soft">{t('access.intro.resources')}</p>
        {editable && (
          <Button icon={Plus} onClick={() => setOpen({})}>
            {t('access.add.resources')}
          </Button>
        )}
      </div>
      <DataTable
        label={t('access.tab.resources')}
        rows={schema.resources.toSorted(
          (a, b) =>
            Number(a.shipped) - Number(b.shipped) || words.name(a).localeCompare(words.name(b)),
        )}
        columns={[
          {
            title: t('access.one.resources'),
            card: 'title',
            cell: (item) =>
              editable && !item.shipped ? (
                <button
                  type="button"
                  className={`${BUTTON} -ml-2 text-left`}
                  onClick={() => setOpen({ item })}
                >
                  {words.name(item)}
                </button>
              ) : (
                <span className="font-medium">{words.name(item)}</span>
              ),
          },
          { title: t('access.actions'), card: 'under', cell: actionsOf },
          {
            title: t('access.origin'),
            card: 'aside',
            cell: (item) => <Origin shipped={item.shipped} />,
          },
        ]}
      />
      {open && <LabelDialog {...open} onClose={() => setOpen(undefined)} />}
    </>
  );
}
