import type { TFunction } from 'i18next';
import { CircleAlert, CircleCheck, CircleHelp } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  getProviders,
  testProvider,
  type ProviderName,
} from '#common/console/api/admin-settings.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { Badge } from '#src/components/badge.tsx';
import { Facts, type Fact } from '#src/components/facts.tsx';
import { Form } from '#src/components/form.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useSession } from '#src/lib/use-session.ts';
import { formatCount } from '#src/staff/format.ts';
import { Panel } from '#src/staff/panel.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';

type Statuses = CallOutput<typeof getProviders>;
type TestResult = CallOutput<typeof testProvider>;

const OUTCOMES = {
  worked: { tone: 'good', icon: CircleCheck },
  failed: { tone: 'bad', icon: CircleAlert },
  unconfirmed: { tone: 'waiting', icon: CircleHelp },
} as const;
const MODE_TONES = { live: 'active', test: 'attention', sandbox: 'attention' };

function describeResult(t: TFunction, name: ProviderName, { outcome, report }: TestResult): string {
  if (report) return t(`setup.report.${report}`);
  if (outcome === 'worked' && name === 'sms') return t('setup.report.delivered');
  if (outcome === 'worked' && name === 'paystack') return t('setup.key_works');
  return t(`setup.outcome.${outcome}`);
}

function setUpFact(t: TFunction, isSetUp: boolean): Fact {
  const label = t(isSetUp ? 'setup.set_up' : 'setup.not_set_up');
  return [
    t('history.status'),
    <Badge key="status" status={isSetUp ? 'active' : 'inactive'} label={label} />,
  ];
}

function TestForm({
  provider: name,
  to = '',
}: {
  provider: ProviderName;
  to?: string;
}): ReactElement | null {
  const { t } = useTranslation();
  const [result, setResult] = useState<TestResult>();
  const form = useForm(
    { to },
    {
      send(body) {
        setResult(undefined);
        return runMutation({ call: testProvider, params: { name }, body }, setResult, {
          invalidates: 'never',
        });
      },
    },
  );
  if (!useCan()('Setting:CanUpdate')) return null;
  const ofGateway = name === 'paystack';
  return (
    <Form
      {...form.frame}
      look="plain"
      action={t(ofGateway ? 'setup.test_connection' : 'setup.send_test')}
    >
      {name === 'sms' && (
        <TextField
          {...form.field('to')}
          type="tel"
          label={t('auth.phone')}
          autoComplete="tel"
          maxLength={40}
        />
      )}
      {name === 'mail' && (
        <TextField
          {...form.field('to')}
          type="email"
          label={t('auth.email')}
          autoComplete="email"
          maxLength={MAX_EMAIL_LENGTH}
        />
      )}
      <output className="empty:absolute">
        {result && (
          <Notice {...OUTCOMES[result.outcome]}>
            {describeResult(t, name, result)}
            {result.cause && !result.report && (
              <span lang="en" className="block">
                {result.cause}
              </span>
            )}
          </Notice>
        )}
      </output>
    </Form>
  );
}

function Channel({
  name,
  status,
  to,
}: {
  name: 'sms' | 'mail';
  status: Statuses['sms'];
  to: string | null;
}): ReactElement {
  const { t } = useTranslation();
  const { configured, last_problem: problem } = status;
  const counts = { ...status, waiting: status.waiting - status.unconfirmed };
  return (
    <Panel title={t(`setup.provider.${name}`)}>
      <Facts
        rows={[
          setUpFact(t, configured),
          ...(['sent', 'waiting', 'unconfirmed', 'failed'] as const).map((count): Fact => [
            t(`setup.count.${count}`),
            configured && formatCount(counts[count]),
          ]),
        ]}
      />
      {problem && (
        <Notice tone="waiting" icon={CircleAlert}>
          {t('setup.not_getting_through')}
          <span lang="en" className="block wrap-anywhere">
            {problem}
          </span>
        </Notice>
      )}
      {configured ? (
        <TestForm provider={name} to={to ?? ''} />
      ) : (
        <p className="text-sm text-soft">
          {t('setup.how_to_set_up', { setting: name === 'sms' ? 'ARKESEL_API_KEY' : 'SMTP_URL' })}
        </p>
      )}
    </Panel>
  );
}

function Ussd({ ussd, hasSms }: { ussd: Statuses['ussd']; hasSms: boolean }): ReactElement {
  const { t } = useTranslation();
  return (
    <Panel title={t('setup.provider.ussd')}>
      <Facts
        rows={[
          setUpFact(t, Boolean(ussd)),
          [t('setup.ussd_code'), ussd?.code],
          [
            t('setup.ussd_url'),
            ussd && (
              <span key="url" className="break-all select-all">
                {ussd.callback_url}
              </span>
            ),
          ],
        ]}
      />
      <p className="text-sm text-soft">{t(ussd ? 'setup.ussd_secret' : 'setup.ussd_off')}</p>
      {ussd && !hasSms && (
        <Notice tone="waiting" icon={CircleAlert}>
          {t('setup.ussd_no_sms')}
        </Notice>
      )}
    </Panel>
  );
}

export function Providers({ className }: { className: string }): ReactElement {
  const { t } = useTranslation();
  const { phone, email } = useSession().user;
  const query = useStaffQuery({ call: getProviders });
  return (
    <Loaded query={query}>
      {({
        paystack: { mode, webhook_url: url, last_webhook_at: heardAt },
        sms,
        mail,
        push,
        ussd,
      }) => (
        <div className={className}>
          <p className="text-sm text-soft md:col-span-2">{t('setup.providers_text')}</p>
          <Channel name="sms" status={sms} to={phone && formatPhone(phone)} />
          <Channel name="mail" status={mail} to={email} />
          <Panel title={t('setup.provider.paystack')}>
            <Facts
              rows={[
                [
                  t('history.status'),
                  <Badge key="mode" status={MODE_TONES[mode]} label={t(`setup.mode.${mode}`)} />,
                ],
                [t('setup.last_webhook'), heardAt ? formatTime(heardAt) : t('setup.no_webhook')],
                [
                  t('setup.webhook_url'),
                  <span key="url" className="break-all select-all">
                    {url}
                  </span>,
                ],
              ]}
            />
            <TestForm provider="paystack" />
          </Panel>
          <Ussd ussd={ussd} hasSms={sms.configured} />
          <Panel title={t('setup.provider.push')}>
            <Facts
              rows={[
                [t('setup.devices'), formatCount(push.devices)],
                [t('setup.own_devices'), formatCount(push.own_devices)],
              ]}
            />
            {push.own_devices > 0 ? (
              <TestForm provider="push" />
            ) : (
              <p className="text-sm text-soft">{t('errors.no_push_device')}</p>
            )}
          </Panel>
        </div>
      )}
    </Loaded>
  );
}
