import { dayIn } from '#common/platform/days.ts';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import type { Dice } from '../simulation/dice.ts';
import type { Input } from './schema.ts';
import type { Payload } from './send-input.ts';

/** A request that is known to succeed in the demo. */
export interface Example {
  caller: string;
  input: Input;
  payload?: Payload;
}

export interface Demo {
  dice: Dice;
  /** Makes a sound call, named like `GET church/transactions`, and gives its answer. */
  ask: <Answer>(name: string, caller: string, input?: Partial<Input>) => Promise<Answer>;
}

type Row = Record<'_id' | 'reference', string>;

const by = (caller: string, input: Partial<Input>, payload?: Payload): Example => ({
  caller,
  input: { path: {}, query: {}, ...input },
  payload,
});

async function grace({ ask }: Demo): Promise<{ churchId: string; typeId: string | undefined }> {
  const church = await ask<Row>('GET church/verify/{id}', 'member', { path: { id: 'GRACE' } });
  const query = { church_id: church._id };
  const types = await ask<{ data: Row[] }>('GET offering-types', 'member', { query });
  return { churchId: church._id, typeId: types.data[0]?._id };
}

async function refundable({ ask }: Demo): Promise<Row | undefined> {
  const query = { status: 'success', method: 'mobile_money' };
  const { data } = await ask<{ data: Row[] }>('GET church/transactions', 'grace', { query });
  for (const gift of data) {
    const path = { id: gift._id };
    const shown = await ask<{ can_refund: boolean }>('GET church/transactions/{id}', 'grace', {
      path,
    });
    if (shown.can_refund) return gift;
  }
  return undefined;
}

async function newGift(demo: Demo): Promise<Example> {
  const { churchId, typeId } = await grace(demo);
  const body = {
    gift_id: demo.dice.ids.uuid(),
    church_id: churchId,
    currency: 'GHS',
    lines: [{ offering_type_id: typeId, amount_minor: 500 }],
    cover_fee: false,
    method: { kind: 'mobile_money', phone: `024${demo.dice.between(5_000_000, 5_999_999)}` },
    attempt: 1,
    giver_present: true,
    tapped_at: new Date().toISOString(),
  };
  return by('member', { body });
}

function refundBy(caller: string): (demo: Demo) => Promise<Example> {
  return async (demo) =>
    by(caller, {
      path: { id: (await refundable(demo))?._id },
      body: { refund_id: demo.dice.ids.uuid(), amount_minor: 1, reason: 'A mistake' },
    });
}

async function count(demo: Demo): Promise<Example> {
  const { typeId } = await grace(demo);
  return by('counter', {
    path: { id: demo.dice.ids.uuid() },
    body: {
      day: dayIn(new Date(), 'UTC'),
      service: `Service ${demo.dice.between(1, 999_999)}`,
      cash: [{ value_minor: 100, pieces: 5 }],
      lines: [{ kind: 'loose', offering_type_id: typeId, amount_minor: 500 }],
      signed: true,
    },
  });
}

async function secondSignature(demo: Demo): Promise<Example> {
  const { caller, input } = await count(demo);
  const { version } = await demo.ask<{ version: string }>('PUT church/counts/{id}', caller, input);
  return by('grace', { path: input.path, body: { version } });
}

const sheet = (caller: string, file: string): Example =>
  by(caller, { body: {} }, { file, name: 'sheet.csv' });

/** For the routes that matter most, where a search from the schema alone seldom finds a way in. */
export const EXAMPLES: Record<string, (demo: Demo) => Example | Promise<Example>> = {
  'POST give/initialize': newGift,
  'GET give/verify': async (demo) =>
    by('member', { query: { reference: (await refundable(demo))?.reference } }),
  'POST church/transactions/{id}/refund': refundBy('grace'),
  'POST admin/transactions/{id}/refund': refundBy('admin'),
  'PUT church/counts/{id}': count,
  'POST church/counts/{id}/confirm': secondSignature,
  'POST admin/csv-uploads': () => sheet('admin', 'Name,District\nHope,Wa\n'),
  'POST church/roll-uploads': () => sheet('grace', 'Name,Phone\nAma Owusu,0245550001\n'),
  'POST auth/login': () =>
    by('guest', { body: { username: 'member2@example.org', password: DEMO_PASSWORD } }),
};
