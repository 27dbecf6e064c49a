import { count, gt } from 'drizzle-orm';
import { getProviders, testProvider, type ProviderName } from '#common/api/admin-settings.ts';
import type { CallOutput } from '#common/api/call.ts';
import { paystackWebhook, ussdWebhook } from '#common/api/webhooks.ts';
import { API_BASE } from '#common/api/wire.ts';
import { addMs, DAY_MS, HOUR_MS } from '#common/durations.ts';
import { toSmsText } from '#common/sms.ts';
import { ApiError } from '../../api-error.ts';
import type { Context } from '../../context.ts';
import type { SignedInCaller } from '../../http/route.ts';
import type { Delivery } from '../../providers/senders.ts';
import { auditStaff } from '../audit/record-audit.ts';
import { readSetting } from '../installation/settings.ts';
import { throttle } from '../limits/budgets.ts';
import { callGateway } from '../limits/call-gateway.ts';
import { layOutMail } from '../messages/mail-layout.ts';
import { deliverMail } from '../messages/send-messages.ts';
import { messages, type MessageStatus } from '../messages/tables.ts';
import { translatorFor } from '../messages/translate.ts';
import { subscriptionsOf } from '../notifications/subscriptions.ts';
import { pushSubscriptions } from '../notifications/tables.ts';
import { readEmail, readPhone } from '../people/read-contact.ts';

type Statuses = CallOutput<typeof getProviders>;
type TestResult = CallOutput<typeof testProvider>;

const TESTS = { cap: 20, windowMs: HOUR_MS };
const NAMES: Record<ProviderName, string> = {
  paystack: 'Paystack',
  sms: 'SMS',
  mail: 'Mail',
  push: 'Push',
};

export async function readProviders(
  ctx: Context,
  { principal }: SignedInCaller,
): Promise<Statuses> {
  const { db, providers } = ctx;
  const recent = await db
    .select({ channel: messages.channel, status: messages.status, total: count() })
    .from(messages)
    .where(gt(messages.createdAt, addMs(ctx.clock.now(), -DAY_MS)))
    .groupBy(messages.channel, messages.status);
  const channelOf = (channel: 'sms' | 'mail'): Statuses['sms'] => {
    const total = (status: MessageStatus): number =>
      recent.find((row) => row.channel === channel && row.status === status)?.total ?? 0;
    return {
      configured: providers[channel] !== null,
      sent: total('sent'),
      failed: total('failed'),
      waiting: total('queued') + total('unconfirmed'),
    };
  };
  return {
    paystack: {
      mode: providers.gateway.mode,
      webhook_url: `${ctx.config.publicUrl}${API_BASE}/${paystackWebhook.path}`,
      ...(await readSetting(db, 'gateway')),
    },
    sms: channelOf('sms'),
    mail: channelOf('mail'),
    ussd: ctx.config.ussd && {
      code: ctx.config.ussd.code,
      callback_url: `${ctx.config.publicUrl}${API_BASE}/${ussdWebhook.path.replace(':secret', 'USSD_SECRET')}`,
    },
    push: {
      devices: await db.$count(pushSubscriptions),
      own_devices: (await subscriptionsOf(ctx, principal.user._id)).length,
    },
  };
}

function resultOf(delivery: Delivery): TestResult {
  if (delivery.kind === 'sent') return { outcome: 'worked' };
  return {
    outcome: delivery.kind === 'unconfirmed' ? 'unconfirmed' : 'failed',
    cause: delivery.cause,
  };
}

/** Lists subaccounts, which needs the key and changes nothing. */
async function tryGateway(ctx: Context): Promise<TestResult> {
  const answer = await callGateway(ctx, 'subaccounts', 'urgent', (gateway) =>
    gateway.listSubaccounts(ctx.clock.now(), 1),
  );
  if (answer.kind === 'ok') return { outcome: 'worked' };
  if (answer.kind === 'refused') return { outcome: 'failed', cause: answer.message };
  return {
    outcome:
      answer.kind === 'unreachable' || answer.kind === 'not_found' ? 'failed' : 'unconfirmed',
  };
}

async function tryPush(
  ctx: Context,
  owner: string,
  title: string,
  text: string,
): Promise<Delivery> {
  const payload = { id: ctx.ids.uuid(), owner, title, text, link: '/admin/settings/providers' };
  const targets = await subscriptionsOf(ctx, owner);
  const all = await Promise.all(
    targets.map(({ endpoint, keys }) => ctx.providers.push.send({ endpoint, keys }, payload)),
  );
  const best = all.find(({ kind }) => kind === 'sent') ?? all[0];
  if (!best) throw new ApiError('no_push_device');
  return best;
}

/** Past the queue, so that the provider's own answer can be shown, and nothing is tried again later. */
async function tryMessage(
  ctx: Context,
  provider: Exclude<ProviderName, 'paystack'>,
  to: string,
  { principal, language }: SignedInCaller,
): Promise<Delivery> {
  const t = translatorFor(language);
  const { name } = await readSetting(ctx.db, 'branding');
  const text = t('setup.test_text', { name });
  if (provider === 'push') return tryPush(ctx, principal.user._id, name, text);
  const { sms, mail } = ctx.providers;
  if (provider === 'sms' && sms) return sms.send(readPhone(to, 'to'), toSmsText(text));
  if (provider === 'sms' || !mail) throw new ApiError('channel_unavailable');
  const subject = t('setup.test_subject');
  return deliverMail(ctx, {
    recipient: readEmail(to, 'to'),
    ...layOutMail({ language, subject, heading: subject, intro: text }),
  });
}

export async function tryProvider(
  ctx: Context,
  provider: ProviderName,
  to: string,
  caller: SignedInCaller,
): Promise<TestResult> {
  await throttle(ctx, { key: `provider-test:${caller.principal.user._id}`, ...TESTS });
  const result =
    provider === 'paystack'
      ? await tryGateway(ctx)
      : resultOf(await tryMessage(ctx, provider, to, caller));
  await auditStaff(ctx, caller, {
    action: 'provider.tested',
    subjectId: provider,
    after: { name: NAMES[provider], outcome: result.outcome },
  });
  return result;
}
