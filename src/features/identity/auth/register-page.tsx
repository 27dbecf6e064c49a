import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useLocation, useNavigate } from 'react-router-dom';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { register, registerChurch } from '#common/identity/api/auth.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Form } from '#src/components/form.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { isWeak, PasswordField } from '#src/components/password-field.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { ChurchPicker } from '#src/features/churches/church-picker.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { emailProblem, phoneProblem, requiredProblem } from '#src/lib/validate-fields.ts';
import { NameField } from '../code/name-field.tsx';
import { useRegistrationSettings, type RegistrationSettings } from './auth-api.ts';
import { KeepSignedInField, keepSignedInByDefault } from './keep-signed-in.tsx';
import { PrivacyNotice } from './privacy-page.tsx';
import { UnfinishedRegistration } from './sign-in-notices.tsx';
import { deviceSecret, goToConfirmation } from './sign-in.ts';
import { keepRegistration, useOpenRegistration, type RegistrationDraft } from './step-token.ts';

const BLANK: RegistrationDraft = {
  kind: 'member',
  name: '',
  phone: '',
  email: '',
  church_id: null,
  church_name: '',
  consent: false,
  keep_signed_in: keepSignedInByDefault(),
};

function RegisterForm({
  settings,
  draft,
}: {
  settings: RegistrationSettings;
  draft: RegistrationDraft;
}): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const rules = settings.password_complexity_settings;
  const form = useForm(
    { ...draft, password: '' },
    {
      check: ({ kind, name, phone, email, church_id, church_name, password, consent }) => ({
        name: requiredProblem(t, name),
        phone:
          kind === 'church' || phone.trim()
            ? phoneProblem(t, phone)
            : !email.trim() && t('errors.contact_required'),
        email: email.trim() !== '' && emailProblem(t, email),
        church_id: kind === 'member' && !church_id && t('auth.choose_assembly'),
        church_name: kind === 'church' && requiredProblem(t, church_name),
        password: isWeak(password, rules) && t('errors.weak_password'),
        consent: !consent && t('auth.consent_needed'),
      }),
      send: ({ password, ...typed }) => {
        const { kind, church_id, church_name, ...fields } = typed;
        const body = {
          ...fields,
          password,
          language: currentLanguage(),
          device_secret: deviceSecret(),
        };
        const call =
          kind === 'church'
            ? ({ call: registerChurch, body: { ...body, church_name } } as const)
            : ({ call: register, body: { ...body, church_id: church_id?._id ?? '' } } as const);
        return runMutation<typeof register | typeof registerChurch>(call, async (sent) => {
          await keepRegistration(typed);
          // Back from the code's page also lets them correct the form.
          await navigate('.', { replace: true, state: 'mistyped' });
          await goToConfirmation(navigate, sent, fields.phone.trim() !== '');
        });
      },
    },
  );
  const forChurch = form.values.kind === 'church';
  return (
    <Form {...form.frame} action={t('auth.register')}>
      <ChoiceField
        {...form.field('kind')}
        legend={t('auth.register_as')}
        columns={2}
        choices={[
          { value: 'member', label: t('auth.as_member') },
          { value: 'church', label: t('auth.as_church') },
        ]}
      />
      <NameField {...form.field('name')} />
      {forChurch ? (
        <TextField
          {...form.field('church_name')}
          label={t('auth.church_name')}
          maxLength={MAX_NAME_LENGTH}
        />
      ) : (
        <ChurchPicker {...form.field('church_id')} />
      )}
      <TextField
        {...form.field('phone')}
        type="tel"
        label={t('auth.phone')}
        autoComplete="tel"
        maxLength={30}
      />
      <TextField
        {...form.field('email')}
        type="email"
        label={t('auth.email')}
        hint={t(forChurch ? 'auth.email_optional' : 'auth.either_contact')}
        autoComplete="email"
        maxLength={254}
      />
      <PasswordField {...form.field('password')} label={t('auth.password')} rules={rules} />
      <KeepSignedInField {...form.field('keep_signed_in')} />
      <section className="flex flex-col gap-2 rounded-xl bg-well p-3 text-sm text-soft">
        <h2 className="font-semibold text-ink">{t('auth.privacy.title')}</h2>
        <PrivacyNotice />
      </section>
      <CheckField {...form.field('consent')} label={t('auth.consent')} />
    </Form>
  );
}

export function RegisterPage(): ReactElement {
  const { t } = useTranslation();
  const settings = useRegistrationSettings();
  const open = useOpenRegistration();
  const mending = useLocation().state === 'mistyped';
  // What the device kept may be out of date, so only a fresh answer turns anyone away.
  if (settings.confirmed && !settings.data?.allow_sign_ups)
    return <Navigate to="/auth/register/closed" replace />;
  return (
    <Page title={t('auth.register')}>
      {!mending && <UnfinishedRegistration />}
      {open === undefined ? (
        <Skeleton />
      ) : (
        <Loaded query={settings}>
          {(data) => <RegisterForm settings={data} draft={open && mending ? open.draft : BLANK} />}
        </Loaded>
      )}
      <ButtonLink to="/auth/login" look="quiet">
        {t('auth.have_account')}
      </ButtonLink>
    </Page>
  );
}
