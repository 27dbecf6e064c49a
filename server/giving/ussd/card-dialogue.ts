import { yearsOfCards } from '#common/giving/tithe-card.ts';
import { DAY_MS } from '#common/platform/durations.ts';
import { matchesSecondFact } from '#server/members/core/second-fact.ts';
import { ignoreRefusal } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { consumeRateLimit, refundRateLimit } from '#server/platform/limits/budgets.ts';
import { ended, type Dialler, type StepAt, type Turn } from '../core/ussd-steps.ts';
import { verifySecondFact } from '../private-links/verify-second-fact.ts';
import {
  cardsOfHolders,
  findHoldersOfNumber,
  textTitheCards,
  type Holder,
} from '../tithe-card/text-card.ts';
import { pickedItem } from './keys.ts';

// Asking for the tithe card by SMS. The phone may be borrowed, shared or reissued, so everyone is asked a
// second fact, no screen shows a name or an amount, and a number on no roll is answered like a wrong fact.

const WRONG_ANSWERS_PER_DAY = 3;
const MOST_YEARS = 4;

export function askForCard({ config }: LocalContext): Turn {
  return config.channels.sms ? { step: { at: 'card_fact' } } : ended('no_sms');
}

async function sendYear(
  tx: LocalContext,
  dialler: Dialler,
  holders: Holder[],
  year: number,
): Promise<Turn> {
  const cards = (await cardsOfHolders(tx.db, holders)).filter((card) => card.year === year);
  if (cards.length === 0) return ended('no_tithes');
  return ended((await textTitheCards(tx, holders, cards, dialler)) ? 'card_sent' : 'card_limited');
}

export async function atCardFact(tx: LocalContext, dialler: Dialler, entry: string): Promise<Turn> {
  const step = { at: 'card_fact' } as const;
  const tries = { key: `card-facts:${dialler.key}`, cap: WRONG_ANSWERS_PER_DAY, windowMs: DAY_MS };
  if (!(await consumeRateLimit(tx, tries)).allowed) return ended('card_locked');

  const fact = entry.replace(/\*$/u, '');
  const holders = await findHoldersOfNumber(tx, dialler.phone);
  // The refusal is caught, so that the wrong answer is committed with the session.
  const proved = await verifySecondFact(
    tx,
    holders.map((each) => each.entry),
    dialler.phone,
    fact,
  ).catch(ignoreRefusal);
  if (!proved) return { step, problem: 'wrong_fact' };
  await refundRateLimit(tx, tries);

  // One who has moved has an entry at each church. Twins have one birth date, and are two people.
  const isSame = (each: Holder): boolean => each.entry.lineageId === proved.lineageId;
  if (holders.some((each) => !isSame(each) && matchesSecondFact(each.entry, fact)))
    return { step, problem: 'shared_fact' };
  const own = holders.filter(isSame);
  if (own.some(({ account }) => account?.noticesBySms === false)) return ended('sms_off');

  const years = yearsOfCards(await cardsOfHolders(tx.db, own)).slice(0, MOST_YEARS);
  const [only, other] = years;
  if (only === undefined) return ended('no_tithes');
  return other === undefined
    ? sendYear(tx, dialler, own, only)
    : { step: { at: 'card_year', lineageId: proved.lineageId, years } };
}

export async function atCardYear(
  tx: LocalContext,
  dialler: Dialler,
  step: StepAt<'card_year'>,
  entry: string,
): Promise<Turn> {
  const year = pickedItem(step.years, entry) ?? step.years.find((each) => String(each) === entry);
  if (year === undefined) return { step, problem: 'stray_key' };
  const holders = await findHoldersOfNumber(tx, dialler.phone);
  return sendYear(
    tx,
    dialler,
    holders.filter((each) => each.entry.lineageId === step.lineageId),
    year,
  );
}
