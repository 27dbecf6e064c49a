import { RefreshCw } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  getSettings,
  updateSettings,
  type SettingGroup,
} from '#common/console/api/admin-settings.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { MAX_BRAND_LENGTH } from '#common/platform/settings.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Form } from '#src/components/form.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { SwitchField } from '#src/components/switch-field.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { Panel } from '#src/staff/panel.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { useCan } from '#src/staff/use-can.ts';
import {
  asTyped,
  asValues,
  isNumber,
  problemOf,
  risksOf,
  SETTINGS_OF,
  type Risk,
  type Typed,
} from './setting-rules.ts';

type Stored = CallOutput<typeof getSettings>;

interface GroupProps {
  group: SettingGroup;
  onSaved?: () => void;
  children?: ReactNode;
}

function GroupForm({ group, fetched, onSaved }: GroupProps & { fetched: Stored }): ReactElement {
  // What this form saved stands in for what was fetched, until that is fetched again.
  const [own, setOwn] = useState<{ saved: Stored; over: string }>();
  if (own && own.over !== fetched.version) setOwn(undefined);
  const stored = own?.saved ?? fetched;
  const { t } = useTranslation();
  const saved = useSaved(onSaved);
  const mayChange = useCan()('Setting:CanUpdate', group);
  // What was stored when the first change was typed. Until then, the form follows other admins' changes.
  const [edited, setEdited] = useState<Stored>();
  const [asking, setAsking] = useState<{ risks: Risk[]; answer: (yes: boolean) => void }>();
  const [dropped, setDropped] = useState(false);
  const names = SETTINGS_OF[group];
  const [typed, setTyped] = useState<Typed>({});
  const shown = { ...asTyped(group, edited ?? stored), ...typed };
  const after = asValues(group, shown);
  const startAgain = (): void => {
    setEdited(undefined);
    setTyped({});
  };
  const overtaken = edited !== undefined && edited.version !== stored.version;

  const form = useForm<Typed>(
    {},
    {
      check: () => Object.fromEntries(names.map((name) => [name, problemOf(t, name, shown[name])])),
      async send() {
        setDropped(false);
        const { version, ...before } = edited ?? stored;
        const risks = risksOf(before, after);
        if (
          risks.length > 0 &&
          !(await new Promise<boolean>((answer) => setAsking({ risks, answer })))
        )
          return undefined;
        return runMutation(
          { call: updateSettings, params: { name: group }, body: { ...after, version } },
          (answer) => {
            setOwn({ saved: { ...after, version: answer.version }, over: fetched.version });
            startAgain();
            saved();
          },
          { invalidates: 'always' },
        );
      },
    },
  );
  const fields = names.map((name) => {
    const { problem, onChange } = form.field(name);
    const value = shown[name];
    const shared = {
      label: t(`setup.label.${name}`),
      hint: t(`setup.hint.${name}`),
      onChange(next: string | boolean): void {
        setEdited(edited ?? stored);
        setTyped({ ...typed, [name]: next });
        onChange(next);
      },
    };
    return typeof value === 'boolean' ? (
      <SwitchField key={name} {...shared} checked={value} />
    ) : (
      <StaffTextField
        key={name}
        {...shared}
        value={value}
        problem={problem}
        inputMode={isNumber(name) ? 'decimal' : 'text'}
        maxLength={MAX_BRAND_LENGTH}
      />
    );
  });
  if (!mayChange)
    return (
      <fieldset disabled className="flex min-w-0 flex-col gap-4">
        {fields}
      </fieldset>
    );
  const answer = (yes: boolean): void => {
    asking?.answer(yes);
    setAsking(undefined);
  };
  return (
    <>
      <Form
        {...form.frame}
        problem={dropped ? undefined : form.frame.problem}
        look="plain"
        action={t('account.save')}
      >
        {fields}
      </Form>
      {overtaken && (
        <Button
          look="quiet"
          icon={RefreshCw}
          onClick={() => {
            startAgain();
            setDropped(true);
          }}
        >
          {t('setup.show_theirs')}
        </Button>
      )}
      {asking && (
        <Dialog title={t('setup.sure')} onClose={() => answer(false)}>
          {asking.risks.map((risk) => (
            <p key={risk} className="text-soft">
              {t(`setup.risk.${risk}`)}
            </p>
          ))}
          <Button look="danger" onClick={() => answer(true)}>
            {t('setup.save_anyway')}
          </Button>
          <Button onClick={() => answer(false)}>{t('shell.back')}</Button>
        </Dialog>
      )}
    </>
  );
}

export function GroupPanel({ group, onSaved, children }: GroupProps): ReactElement | null {
  const { t } = useTranslation();
  const mayView = useCan()('Setting:CanView', group);
  const query = useStaffQuery(mayView ? { call: getSettings, params: { name: group } } : null);
  if (!mayView) return null;
  return (
    <Panel title={t(`setup.group.${group}`)}>
      {children}
      <Loaded query={query}>
        {(stored) => <GroupForm group={group} fetched={stored} onSaved={onSaved} />}
      </Loaded>
    </Panel>
  );
}
