import type { TiedGift } from '#common/giving/ussd.ts';
import type { Language } from '#common/platform/languages.ts';
import { sum } from '#common/platform/money/split.ts';
import type { Network } from '#common/platform/phone.ts';

// A dialogue is a run of steps. Each holds all that its screen shows, so that a key means what
// the giver read, even if the church's list has changed since.

export interface Named {
  id: string;
  name: string;
}

export interface KeyedType extends Named {
  key: number;
}

interface OrderLine extends Named {
  amountMinor: number;
}

/** A gift as it is being put together. */
export interface Order {
  church: Named;
  lines: OrderLine[];
  /** Null unless the giver covers the fee. */
  feeMinor: number | null;
  memberNumber: string | null;
  anonymous: boolean;
}

export interface Confirming {
  at: 'confirm';
  order: Order;
  /** Set if it is a gift that an outbox holds. */
  tied?: TiedGift;
  /** Set if it is the last gift again, which is still unpaid. */
  giftId?: string;
}

export type Ending =
  | 'confirmed'
  | 'code_taken'
  | 'stopped'
  | 'forgotten'
  | 'expired'
  | 'maintenance'
  | 'no_wallet'
  | 'damaged'
  | 'changed'
  | 'repriced'
  | 'paid'
  | 'cancelled'
  | 'in_progress'
  | 'limited'
  | 'card_sent'
  | 'card_limited'
  | 'card_locked'
  | 'no_tithes'
  | 'no_sms'
  | 'sms_off';

export type Step =
  | { at: 'code'; attemptReference: string; choices: string[] }
  | { at: 'welcome'; church: Named; lastGiftId: string }
  | { at: 'options' }
  | { at: 'church' }
  | { at: 'type'; church: Named; types: KeyedType[]; page: number }
  | { at: 'amount'; church: Named; type: Named }
  /** `clash` is set if the amount, as it was typed, is also a member's number. */
  | { at: 'member'; order: Order; clash?: boolean }
  | Confirming
  | { at: 'card_fact' }
  /** The dialler has proved to be the member with this lineage. */
  | { at: 'card_year'; lineageId: string; years: number[] }
  | { at: 'end'; ending: Ending };

export type StepAt<At extends Step['at']> = Extract<Step, { at: At }>;

type Problem =
  | 'stray_key'
  | 'no_church'
  | 'church_closed'
  | 'type_gone'
  | 'not_an_amount'
  | 'ambiguous_amount'
  | 'amount_out_of_range'
  | 'bad_member_number'
  | 'bad_code'
  | 'wrong_fact'
  | 'shared_fact';

/** Where an entry leads, and why, if that is to the same question again. */
export interface Turn {
  step: Step;
  problem?: Problem;
}

/** Who is dialling. */
export interface Dialler {
  /** Stands for the phone in our tables. */
  key: string;
  phone: string;
  network: Network;
  language: Language;
  /** When this session began. */
  dialledAt: Date;
}

export function ended(ending: Ending): Turn {
  return { step: { at: 'end', ending } };
}

export function totalOf({ lines, feeMinor }: Order): number {
  return sum(lines.map((line) => line.amountMinor)) + (feeMinor ?? 0);
}
