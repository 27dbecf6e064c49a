import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { updateOwnChurch } from '#common/churches/api/church-profile.ts';
import { ChurchPage } from '#src/church/church-page.tsx';
import { useChurch } from '#src/church/church-scope.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Form } from '#src/components/form.tsx';
import { toFormData } from '#src/lib/files.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { ContactFields, contactsOf, type Contacts } from '#src/staff/contact-fields.tsx';
import { currencyLabel } from '#src/staff/format.ts';
import { LogoField } from '#src/staff/logo-field.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { Panel } from '#src/staff/panel.tsx';
import { PayoutPanel } from './payout-panel.tsx';
import { TypesPanel } from './types-panel.tsx';
import { WalletPanel } from './wallet-panel.tsx';

function ContactsPanel(): ReactElement {
  const { t } = useTranslation();
  const { church, at } = useChurch();
  const saved = useSaved();
  function save(
    changes: Partial<Contacts> & { remove_logo?: boolean },
    logo?: File,
  ): Promise<Failure | undefined> {
    const read = { ...at, version: church.version };
    // After a stale edit, the form shows the other person's change under what was typed.
    return runMutation({ call: updateOwnChurch, body: { ...read, ...changes } }, saved, {
      form: logo && toFormData(read, 'logo', [logo]),
      invalidates: 'always',
    });
  }
  const form = useForm(contactsOf(church), { send: (contacts) => save(contacts) });
  return (
    <Panel title={t('church.letterhead')}>
      <LogoField url={church.logo_url} onChange={(logo) => save({ remove_logo: !logo }, logo)} />
      <Form {...form.frame} look="plain" action={t('account.save')}>
        <ContactFields field={form.field} />
      </Form>
      <Facts
        rows={[
          [t('home.church.code'), church.code],
          [t('church.number'), church.number],
          [t('onboarding.time_zone'), church.time_zone],
          [t('onboarding.currency'), currencyLabel(church.currency)],
        ]}
      />
    </Panel>
  );
}

export function ChurchSettingsPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChurchPage title={t('home.church.menu.settings')} needs="manage_profile">
      <div className="grid max-w-5xl grid-cols-1 items-start gap-4 md:grid-cols-2">
        <ContactsPanel />
        <div className="flex flex-col gap-4">
          <PayoutPanel />
          <TypesPanel />
          <WalletPanel />
        </div>
      </div>
    </ChurchPage>
  );
}
