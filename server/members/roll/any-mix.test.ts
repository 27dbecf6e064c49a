import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { seededRandom } from '#server/demo/plan-gifts.ts';
import { playRoll } from '#server/testing/roll-play.ts';
import { test } from '#server/testing/test-roll.ts';

const SEEDS = (process.env.ROLL_SEEDS ?? '1,2').split(',').map(Number);
const STEPS = 130;

test.for(SEEDS)(
  'a gift changes hands only by a merge or an attach, and nobody reads one that is not theirs: seed %i',
  { timeout: 300_000 },
  async (seed, { app, office, roll }) => {
    const accounts = [];
    for (const login of ['one', 'two', 'three'])
      accounts.push({ login, ...(await roll.register(login)) });
    const { model, moves, pickMove } = playRoll(
      { app, office, roll },
      accounts,
      seededRandom(seed),
    );
    for (let added = 0; added < 5; added += 1) await moves.add();

    const made = [];
    for (let step = 0; step < STEPS; step += 1) {
      app.pass(2 * MINUTE_MS);
      const move = pickMove();
      if (await moves[move]()) made.push(move);
      const given = [...model.gifts];
      const credited = await app.rows('select id, entry_id from gifts');
      expect(
        Object.fromEntries(credited.map(({ id, entry_id }) => [id, entry_id])),
        made.join(' '),
      ).toEqual(
        Object.fromEntries(given.map(([id, { record }]) => [id, model.leadsTo(record) ?? null])),
      );

      for (const { login } of accounts) {
        const history = await office.as(login).list('member/transactions?limit=100');
        const seen = history.map(({ _id }) => _id);
        const linked = model.leadsTo(model.links.get(login));
        const theirs = given.filter(
          ([, gift]) => gift.login === login || (linked && model.leadsTo(gift.record) === linked),
        );
        const abroad = given
          .filter(([, { record }]) => model.abroad.get(record)?.includes(login))
          .map(([id]) => id);
        expect(new Set(seen.filter((id) => !abroad.includes(id))), made.join(' ')).toEqual(
          new Set(theirs.map(([id]) => id)),
        );

        const forOthers = theirs
          .filter(
            ([, { forOther, record }]) => forOther && !(linked && model.leadsTo(record) === linked),
          )
          .map(([id]) => id);
        const uncounted = history
          .filter(({ given_minor }) => given_minor === 0)
          .map(({ _id }) => _id);
        expect(new Set(uncounted), made.join(' ')).toEqual(new Set(forOthers));
        for (const { _id } of history.filter(({ others }) => others))
          expect(model.gifts.get(_id).login, made.join(' ')).toBe(login);
      }
    }
    expect(new Set(made).size).toBeGreaterThan(Object.keys(moves).length - 3);
  },
);
