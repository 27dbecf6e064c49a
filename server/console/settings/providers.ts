import { setTimeout as sleep } from 'node:timers/promises';
import { and, count, desc, eq, gt, isNotNull, or } from 'drizzle-orm';
import {
  getProviders,
  testProvider,
  type ProviderName,
} from '#common/console/api/admin-settings.ts';
import { toSmsText } from '#common/messaging/sms.ts';
import { paystackWebhook, ussdWebhook } from '#common/payments/api/webhooks.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import { addMs, DAY_MS, HOUR_MS, SECOND_MS } from '#common/platform/durations.ts';
import { subscriptionsOf } from '#server/identity/core/subscriptions.ts';
import { pushSubscriptions } from '#server/identity/core/tables/notifications.ts';
import { layOutMail } from '#server/messaging/core/mail-layout.ts';
import { deliverMail } from '#server/messaging/core/send-messages.ts';
import { messages, type MessageStatus } from '#server/messaging/core/tables/messages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import type { Context } from '#server/platform/context.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import { callGateway } from '#server/platform/limits/call-gateway.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { readEmail, readPhone } from '#server/platform/read-contact.ts';
import { REPORT_PROBLEMS, type Delivery, type SmsSender } from '#server/providers/senders.ts';

type Statuses = CallOutput<typeof getProviders>;
type TestResult = CallOutput<typeof testProvider>;

const TESTS = { cap: 20, windowMs: HOUR_MS };
/** How long a test SMS has to arrive, within the app's wait for our answer. */
const REPORT_WAIT_MS = 6 * SECOND_MS;
const NAMES: Record<ProviderName, string> = {
  paystack: 'Paystack',
  sms: 'SMS',
  mail: 'Mail',
  push: 'Push',
};

/** All that is queued counts, however old it is. */
async function readChannel(
  { db, clock, providers }: Context,
  channel: 'sms' | 'mail',
): Promise<Statuses['sms']> {
  const { status, createdAt, nextTryAt, lastProblem } = messages;
  const yesterday = addMs(clock.now(), -DAY_MS);
  const ofChannel = eq(messages.channel, channel);
  const [recent, queued] = [gt(createdAt, yesterday), eq(status, 'queued')];
  const counts = await db
    .select({ status, total: count() })
    .from(messages)
    .where(and(ofChannel, or(recent, queued, and(eq(status, 'failed'), gt(nextTryAt, yesterday)))))
    .groupBy(status);
  const total = (of: MessageStatus): number => counts.find((row) => row.status === of)?.total ?? 0;
  const waiting = or(queued, and(recent, eq(status, 'unconfirmed')));
  const [stuck] = await db
    .select({ lastProblem })
    .from(messages)
    .where(and(ofChannel, waiting, isNotNull(lastProblem)))
    .orderBy(desc(nextTryAt))
    .limit(1);
  return {
    configured: providers[channel] !== null,
    sent: total('sent'),
    failed: total('failed'),
    waiting: total('queued') + total('unconfirmed'),
    unconfirmed: total('unconfirmed'),
    last_problem: stuck?.lastProblem ?? null,
  };
}

export async function readProviders(
  ctx: Context,
  { principal }: SignedInCaller,
): Promise<Statuses> {
  const { db, providers } = ctx;
  return {
    paystack: {
      mode: providers.gateway.mode,
      webhook_url: `${ctx.config.publicUrl}${API_BASE}/${paystackWebhook.path}`,
      ...(await readSetting(db, 'gateway')),
    },
    sms: await readChannel(ctx, 'sms'),
    mail: await readChannel(ctx, 'mail'),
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

/** The provider takes an SMS from any sender id, so only its report shows that the set-up works. */
async function trySms(sms: SmsSender, phone: string, text: string): Promise<TestResult> {
  const waiting = AbortSignal.timeout(REPORT_WAIT_MS);
  const delivery = await sms.send(phone, toSmsText(text));
  if (delivery.kind !== 'sent') return resultOf(delivery);
  do {
    const report = (await sms.reports([delivery.providerId])).get(delivery.providerId);
    if (report === 'delivered') return { outcome: 'worked' };
    if (report) return { outcome: 'failed', report, cause: REPORT_PROBLEMS[report] };
    await sleep(SECOND_MS);
  } while (!waiting.aborted);
  return { outcome: 'unconfirmed', report: 'none', cause: 'The provider has no report of it yet' };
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
): Promise<TestResult> {
  const t = translatorFor(language);
  const { name } = await readSetting(ctx.db, 'branding');
  const text = t('setup.test_text', { name });
  if (provider === 'push') return resultOf(await tryPush(ctx, principal.user._id, name, text));
  const { sms, mail } = ctx.providers;
  if (provider === 'sms' && sms) return trySms(sms, readPhone(to, 'to'), text);
  if (provider === 'sms' || !mail) throw new ApiError('channel_unavailable');
  const subject = t('setup.test_subject');
  const content = layOutMail({ language, subject, heading: subject, intro: text });
  return resultOf(await deliverMail(ctx, { recipient: readEmail(to, 'to'), ...content }));
}

export async function tryProvider(
  ctx: Context,
  provider: ProviderName,
  to: string,
  caller: SignedInCaller,
): Promise<TestResult> {
  await throttle(ctx, { key: `provider-test:${caller.principal.user._id}`, ...TESTS });
  const result =
    provider === 'paystack' ? await tryGateway(ctx) : await tryMessage(ctx, provider, to, caller);
  await auditStaff(ctx, caller, {
    action: 'provider.tested',
    subjectId: provider,
    after: { name: NAMES[provider], outcome: result.outcome },
  });
  return result;
}
