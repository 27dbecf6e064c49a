import { randomInt, randomUUID } from 'node:crypto';
import type { GiftState } from '#common/giving/api/giving.ts';
import { pay } from '#sandbox/paystack/transactions.ts';
import { getCharge } from '#sandbox/paystack/wallets.ts';
import { call } from './http.ts';
import type { Served } from './serve.ts';

export interface Givers {
  /** One whole gift: initialize, the prompt, its approval, and the webhook that posts it and queues its receipt. */
  give(toOneAssembly?: boolean): Promise<void>;
  /** Throws unless every gift was charged once, posted and given a receipt. */
  check(): Promise<void>;
}

/** Guests who pay by mobile money, each from a wallet of their own. */
export async function giversAt({ api, pool, sandbox: { world } }: Served): Promise<Givers> {
  const ids = async (query: string): Promise<string[]> =>
    (await pool.query<{ id: string }>(query)).rows.map(({ id }) => id);
  const assemblies = await ids(`select id from churches where level = 'assembly' order by number`);
  const types = await ids('select id from offering_types');
  const references: string[] = [];
  let delivered: Promise<unknown> | undefined;
  world.carryWebhook = (body, signature) => {
    delivered = call(`${api}/webhooks/paystack`, { 'x-paystack-signature': signature }, body);
  };

  return {
    async give(toOneAssembly) {
      const gift = {
        gift_id: randomUUID(),
        church_id: assemblies[toOneAssembly ? 0 : randomInt(assemblies.length)],
        currency: 'GHS',
        lines: [
          {
            offering_type_id: types[toOneAssembly ? 0 : randomInt(types.length)],
            amount_minor: 5000,
          },
        ],
        // No number ends as the sandbox's special wallets do.
        method: {
          kind: 'mobile_money',
          phone: `055${randomInt(100_000, 1_000_000)}7`,
          network: 'mtn',
        },
        attempt: 1,
        giver_present: true,
      };
      const { reference } = await call<GiftState>(
        `${api}/give/initialize`,
        {},
        JSON.stringify(gift),
      );
      references.push(reference);
      const paying = pay(world, getCharge(world, `${reference}-1`));
      await Promise.all([paying, delivered]);
    },
    async check() {
      const whole = await pool.query(
        `select from gifts g join ledger_entries e on e.subject_id = g.id join messages m on m.purpose = 'receipt:' || g.id
         where g.reference = any($1) and g.status = 'success'`,
        [references],
      );
      const counts = [references.length, world.transactions.length, whole.rowCount];
      if (new Set(counts).size > 1)
        throw new Error(`Gifts made, charged and posted differ: ${counts.join(', ')}`);
    },
  };
}
