import { createHash } from 'node:crypto';
import { eq } from 'drizzle-orm';
import {
  correlationIdOfDigest,
  dialString,
  typeDigitsOf,
  writeTiedGift,
} from '#common/giving/ussd.ts';
import { MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { formatMoneyPlainly } from '#common/platform/money/format-money.ts';
import { sumLines } from '#common/platform/money/split.ts';
import type { Transaction } from '#sandbox/world.ts';
import { messages } from '#server/messaging/core/tables/messages.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import type { Intent } from '../intents.ts';
import { startAggregator, type Screen } from './aggregator.ts';
import { give, type Giver } from './givers.ts';
import type { Stage } from './stage.ts';

const MOST_SESSIONS = 5;
const t = translatorFor('en');

/** Givers with no data, who pay by USSD. */
export interface Diallers {
  /** Enters a gift of one line in the menu, or dials the first of its choices along with the code. */
  giveByMenu(intent: Intent, phone: string): Promise<void>;
  /** Dials the string that the app made for a gift, which its outbox also sends, sooner or later. */
  giveByDialString(giver: Giver, phone: string): Promise<void>;
  /** Nothing ties a gift from the menu to the same one entered after a restore, so none is entered again. */
  forgetSessions(): void;
  judge(): Promise<string[]>;
}

interface Dial {
  intent: Intent;
  phone: string;
  /** What follows the code. */
  choices: (string | number)[];
  /** Its string names the gift, so it can be dialled at any time without making another. */
  tied: boolean;
  /** A screen has said that the prompt is coming. */
  thanked?: boolean;
  forgotten?: boolean;
}

/** The key of the choice whose label begins so. */
function keyOf({ text }: Screen, label: string): string | undefined {
  return text
    .split('\n')
    .map((line) => /^(\d+)\. (.+)/u.exec(line))
    .find((choice) => choice?.[2]?.startsWith(label))?.[1];
}

/** With its pesewas, so that it equals no key and no church's number. */
const typedAmount = ({ totalMinor }: Intent): string => (totalMinor / 100).toFixed(2);

export function startDiallers(stage: Stage): Diallers {
  const { dice, timeline } = stage;
  const { world } = stage.sandbox;
  const code = stage.ctx.config.ussd?.code ?? '';
  const openSession = startAggregator(stage);
  const byMenu: Dial[] = [];
  /** Each church's key for its first offering type, once somebody has read it off the menu. */
  const typeKeys = new Map<string, string>();

  const chargesOf = ({ intent }: Dial): Transaction[] =>
    world.transactions.filter((each) => each.requestedAmount === intent.totalMinor);
  const isOver = (dial: Dial): boolean =>
    dial.forgotten === true || chargesOf(dial).some(({ paidAt }) => paidAt !== null);

  /** What a giver enters on reading a screen. Undefined if it is not about the gift that they mean. */
  function entryFor(dial: Dial, screen: Screen): string | undefined {
    const { assembly, totalMinor } = dial.intent;
    const says = (text: string): boolean => screen.text.includes(text);
    if (says(t('ussd.ask_code')))
      return chargesOf(dial).findLast(({ wallet }) => wallet?.code)?.wallet?.code;
    if (says(t('ussd.repeat')))
      return keyOf(screen, dice.pick([t('ussd.repeat'), t('ussd.other_church')]));
    if (says(t('ussd.ask_church'))) return String(assembly.number);
    if (says(t('ussd.ask_amount')))
      return screen.text.startsWith(assembly.firstTypeName) ? typedAmount(dial.intent) : undefined;
    if (says(t('ussd.ask_member'))) return keyOf(screen, t('ussd.skip'));

    const confirm = keyOf(screen, t('ussd.confirm'));
    if (confirm) {
      const isMeant =
        says(formatMoneyPlainly(totalMinor, 'GHS')) &&
        (dial.tied || says(`\n${assembly.firstTypeName}\n`)) &&
        !says(t('ussd.member', { number: '' }));
      return isMeant ? confirm : undefined;
    }
    const typeKey = keyOf(screen, assembly.firstTypeName);
    if (typeKey) typeKeys.set(assembly.churchId, String(Number(typeKey)));
    return typeKey ?? keyOf(screen, t('ussd.more'));
  }

  async function playSession(dial: Dial): Promise<void> {
    const send = openSession(dial.phone);
    let screen = await send(dialString(code, ...dial.choices));
    // From here on, one who approves an earlier prompt may not connect it with this session.
    if (!dial.tied && isOver(dial)) return;
    while (screen?.open) {
      await timeline.sleep(dice.between(2, 8) * SECOND_MS);
      const entry = dial.forgotten ? undefined : entryFor(dial, screen);
      if (entry === undefined) {
        stage.count('dialler hangs up');
        return;
      }
      screen = await send(entry);
    }
    for (const ending of ['confirmed', 'code_taken', 'paid', 'in_progress'] as const)
      if (screen?.text === t(`ussd.end.${ending}`, { code })) stage.count(`screen ${ending}`);
    dial.thanked ||= screen?.text === t('ussd.end.confirmed', { code }) && !dial.forgotten;
  }

  /** Dials again while their wallet shows no payment, whatever the last screen said. */
  async function dialUntilPaid(dial: Dial): Promise<void> {
    for (let left = MOST_SESSIONS; left > 0; left -= 1) {
      await playSession(dial);
      await timeline.sleep(dice.between(2, 90) * SECOND_MS);
      if (dice.chance(isOver(dial) ? (dial.tied ? 0.7 : 1) : 0.1)) return;
      stage.count('dial again');
    }
  }

  return {
    giveByMenu(intent, phone) {
      const { number, churchId } = intent.assembly;
      const typeKey = typeKeys.get(churchId);
      const known = typeKey ? [number, typeKey, typedAmount(intent)] : [number];
      const choices = known.slice(0, dice.pick([0, 1, 3]));
      stage.count('gift by menu');
      const dial = { intent, phone, choices, tied: false };
      byMenu.push(dial);
      return dialUntilPaid(dial);
    },

    async giveByDialString(giver, phone) {
      const { intent } = giver;
      const giftId = dice.ids.uuid();
      const string = writeTiedGift({
        churchNumber: intent.assembly.number,
        lines: intent.lines.map((line) => ({
          typeDigits: typeDigitsOf(line.offering_type_id),
          amountMinor: line.amount_minor,
        })),
        feeMinor: intent.coverFee ? intent.totalMinor - sumLines(intent.lines) : null,
        language: 'en',
        anonymous: false,
        tie: correlationIdOfDigest(createHash('sha256').update(giftId).digest()),
      });
      stage.count('gift by dial string');
      const dial = { intent, phone, choices: [string], tied: true };
      timeline.after(dice.between(0, 5 * SECOND_MS), () => dialUntilPaid(dial));
      await timeline.sleep(dice.between(0, dice.pick([10 * SECOND_MS, MINUTE_MS, 10 * MINUTE_MS])));
      await give(stage, { ...giver, dialledGiftId: giftId });
    },

    forgetSessions() {
      for (const dial of byMenu) Object.assign(dial, { forgotten: true, thanked: false });
    },

    async judge() {
      const { db } = stage.backstage;
      const problems: string[] = [];
      for (const { intent, phone } of byMenu.filter(
        (each) => each.thanked && chargesOf(each).length === 0,
      ))
        if ((await db.$count(messages, eq(messages.recipient, `+233${phone.slice(1)}`))) === 0)
          problems.push(
            `None lost: a dialled gift of ${intent.totalMinor} got no prompt and no SMS`,
          );
      return problems;
    },
  };
}
