import { eq, lt } from 'drizzle-orm';
import { choicesIn } from '#common/giving/ussd.ts';
import { ussdWebhook, type UssdCallback } from '#common/payments/api/webhooks.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { addMs, DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import type { Language } from '#common/platform/languages.ts';
import type { PaymentContext, PaymentTx } from '#server/payments/core/purpose.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { ussdSessions, type UssdSession } from '../core/tables/ussd.ts';
import { ended, type Turn } from '../core/ussd-steps.ts';
import { ussdDigest, readDialler, recallDialler } from './diallers.ts';
import { answerStep, openDialogue, type TurnWithLanguage } from './dialogue.ts';
import { screenOf } from './screens.ts';

/** Longer than a network is reported to wait for an entry. */
const SESSION_IDLE_MS = 3 * MINUTE_MS;
/** A session that is forgotten could be played again from its first callback, as a second gift. */
const KEEP_SESSIONS_MS = DAY_MS;

type Answer = Pick<UssdSession, 'screen' | 'step'>;

async function advanceSession(
  tx: PaymentTx,
  callback: UssdCallback,
  code: string,
): Promise<Answer> {
  const { db, config } = tx;
  const now = tx.clock.now();
  const entry = callback.userData.trim();
  const say = async (turn: Turn, language: Language): Promise<Answer> => {
    const { name: brand } = await readSetting(db, 'branding');
    return { step: turn.step, screen: screenOf(turn, { language, lastEntry: entry, code, brand }) };
  };

  const wallet = readDialler(config, callback);
  if (!wallet) return say(ended('no_wallet'), 'en');

  const key = ussdDigest(config, wallet.phone, callback.sessionID);
  const entryDigest = ussdDigest(config, key, entry);
  await lockKey(db, `ussd:${key}`);
  const [session] = await db.select().from(ussdSessions).where(eq(ussdSessions.key, key));
  if (session?.step.at === 'end') return session;

  const spoken = session?.language ?? (await recallDialler(tx, wallet.key))?.language ?? 'en';
  if (session ? session.expiresAt <= now : !callback.newSession)
    return say(ended('expired'), spoken);
  if (session && (callback.newSession || session.entryDigest === entryDigest)) return session;

  const dialledAtMs = session?.step.dialledAtMs ?? now.getTime();
  const dialler = { ...wallet, language: spoken, dialledAt: new Date(dialledAtMs) };
  const turn: TurnWithLanguage = session
    ? await answerStep(tx, dialler, session.step, entry)
    : await openDialogue(tx, dialler, choicesIn(code, entry));
  const { language = spoken } = turn;
  const answer = await say(turn, language);
  const step = { ...answer.step, dialledAtMs };
  const set = { ...answer, step, language, entryDigest, expiresAt: addMs(now, SESSION_IDLE_MS) };
  await db
    .insert(ussdSessions)
    .values({ key, ...set })
    .onConflictDoUpdate({ target: ussdSessions.key, set });
  return answer;
}

/** One transaction and no network call, so a screen comes quickly, and with all of its effects or none. */
export async function answerCallback(
  ctx: PaymentContext,
  callback: UssdCallback,
): Promise<CallOutput<typeof ussdWebhook>> {
  const { ussd } = ctx.config;
  if (!ussd) throw new ApiError('not_found');
  const { screen, step } = await inTransaction(ctx, (tx) =>
    advanceSession(tx, callback, ussd.code),
  );
  const { sessionID, userID, msisdn } = callback;
  return { sessionID, userID, msisdn, message: screen, continueSession: step.at !== 'end' };
}

export async function purgeOldSessions({ db, clock }: LocalContext): Promise<void> {
  await db
    .delete(ussdSessions)
    .where(lt(ussdSessions.expiresAt, addMs(clock.now(), -KEEP_SESSIONS_MS)));
}
