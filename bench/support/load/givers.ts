import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GiftRequest, GiftState } from '#common/giving/api/giving.ts';
import { progressOf } from '#common/payments/status.ts';
import { act } from '#sandbox/actions.ts';
import { getCharge } from '#sandbox/paystack/wallets.ts';
import type { Served } from '../serve.ts';
import { Client, type Headers } from './client.ts';
import type { User } from './sessions.ts';

/** As in the app's `gift-call.ts` and `send-rules.ts`. */
const HELD_SECONDS = 20;
const POLL_MS = 2000;
const LONGEST_WAIT_MS = 5 * 60_000;
const RECEIPTS_STALLED_MS = 30_000;

export interface Prompted {
  state: GiftState;
  giftId: string;
  headers: Headers;
}

export interface Givers {
  /** All that givers and the gateway have asked of the server. */
  client: Client;
  /** From the tap to the prompt. With no church named, it goes to the member's own, or to any. */
  tap(by?: { member?: User; churchId?: string }): Promise<Prompted>;
  /** Answers the prompt at the gateway, which sends a webhook if it was approved. */
  answer(gift: Prompted, answer: 'approve' | 'decline'): Promise<void>;
  /** Holds requests open as the app does, until one shows that the gift has ended. */
  follow(gift: Prompted): Promise<void>;
  /** Waits for the last receipts. Says whether each gift was charged once, and each paid one posted and given a receipt. */
  check(): Promise<{ sound: boolean; found: string }>;
}

/** Givers who pay by mobile money. Each assembly's share one network address, as in a hall. */
export async function startGivers({ api, pool, sandbox: { world } }: Served): Promise<Givers> {
  const { rows: assemblies } = await pool.query<{ id: string }>(
    `select id from churches where level = 'assembly'`,
  );
  const { rows: types } = await pool.query<{ id: string }>('select id from offering_types');
  const anyOf = (rows: { id: string }[]): string => rows[randomInt(rows.length)]?.id ?? '';
  const halls = new Map(assemblies.map(({ id }, at) => [id, `198.18.${at >> 8}.${at & 255}`]));
  const client = new Client(api);
  const ids = { approve: [] as string[], decline: [] as string[] };
  const webhooks = new Set<Promise<unknown>>();
  world.carryWebhook = (body, signature) => {
    const sent = client.call('webhooks/paystack', { 'x-paystack-signature': signature }, body);
    webhooks.add(sent);
    void sent.then(() => webhooks.delete(sent));
  };

  async function countBooked(giftIds: string[]): Promise<{ posted: number; sent: number }> {
    const { rows } = await pool.query<{ posted: number; sent: number }>(
      `select count(*) filter (where (select count(*) from ledger_entries where subject_id = gift) = 1)::int as posted,
         count(*) filter (where (select status from messages where purpose = 'receipt:' || gift) = 'sent')::int as sent
       from unnest($1::uuid[]) gift`,
      [giftIds],
    );
    return rows[0] ?? { posted: 0, sent: 0 };
  }

  return {
    client,
    async tap({ member, churchId = member?.churchId ?? anyOf(assemblies) } = {}) {
      const headers = { ...member?.headers, 'x-forwarded-for': halls.get(churchId) ?? '' };
      // No number ends as the sandbox's special wallets do.
      const phone = member?.phone ?? `055${randomInt(100_000, 1_000_000)}5`;
      const gift: GiftRequest = {
        gift_id: randomUUID(),
        church_id: churchId,
        currency: 'GHS',
        lines: [{ offering_type_id: anyOf(types), amount_minor: 100 * randomInt(5, 200) }],
        method: { kind: 'mobile_money', phone, network: 'mtn' },
        giver_present: true,
        tapped_at: new Date().toISOString(),
      };
      const state = await client.call<GiftState>('give/initialize', headers, JSON.stringify(gift));
      return { state, giftId: gift.gift_id, headers };
    },
    async answer({ state }, answer) {
      const reference = `${state.reference}-${state.attempt}`;
      ids[answer].push(state._id);
      // It serves only to recover a lost database, and is most of what the sandbox keeps of a charge.
      getCharge(world, reference).metadata = undefined;
      await act(world, reference, answer);
    },
    async follow({ state: first, giftId, headers }) {
      const began = performance.now();
      for (let state = first, askedAt = began; state.status === 'pending';) {
        if (askedAt - began > LONGEST_WAIT_MS) throw new Error(`${state.reference} never ended`);
        await sleep(Math.max(askedAt + POLL_MS - performance.now(), 0));
        askedAt = performance.now();
        const { reference, link_secret: secret } = state;
        const wait = { seen: progressOf(state), wait_seconds: HELD_SECONDS };
        const body = JSON.stringify({ reference, gift_id: giftId, secret, ...wait });
        state = await client.call<GiftState>('give/verify', headers, body);
      }
    },
    async check() {
      await Promise.all(webhooks);
      const [paid, declined] = [ids.approve.length, ids.decline.length];
      let booked = await countBooked(ids.approve);
      for (let movedAt = performance.now(); booked.sent < paid;) {
        if (performance.now() - movedAt > RECEIPTS_STALLED_MS) break;
        await sleep(2000);
        const before = booked.sent;
        booked = await countBooked(ids.approve);
        if (booked.sent > before) movedAt = performance.now();
      }
      const charges = world.transactions.length;
      const posted = booked.posted + (await countBooked(ids.decline)).posted;
      return {
        sound:
          charges === paid + declined &&
          [booked.posted, posted, booked.sent].every((each) => each === paid),
        found: `${paid + declined} gifts, ${charges} charges; ${paid} paid, ${posted} posted, ${booked.sent} receipts sent`,
      };
    },
  };
}
