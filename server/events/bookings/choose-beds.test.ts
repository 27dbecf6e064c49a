import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { admits } from '#common/events/kinds.ts';
import { chooseRooms } from './choose-beds.ts';

const kind = { type: 'Room', price_minor: 100 };
const room = (id, block, free, ...strangers) => ({ id, block, free, strangers, ...kind });
const party = (...sexes) => sexes.map((sex) => ({ sex, kind }));

test('a party stays together, and away from strangers of the other sex', () => {
  const rooms = [
    room('her', 'any', 3, 'female'),
    room('him', 'any', 1, 'male'),
    room('empty', 'any', 2),
  ];
  expect(chooseRooms(rooms, party('male'))).toEqual(['him']);
  expect(chooseRooms(rooms, party('male', 'male'))).toEqual(['empty', 'empty']);
  expect(chooseRooms(rooms, party('female', 'male'))).toEqual(['empty', 'empty']);
});

test('a party fits exactly when there are beds for it, and nobody is put where they may not be', () => {
  const rooms = fc.array(fc.tuple(fc.constantFrom('male', 'female', 'any'), fc.nat(3)), {
    maxLength: 6,
  });
  fc.assert(
    fc.property(
      rooms,
      fc.array(fc.constantFrom('male', 'female'), { maxLength: 8 }),
      (sizes, sexes) => {
        const offered = sizes.map(([block, free], index) => room(String(index), block, free));
        const bedsIn = (wanted) =>
          offered.reduce((all, { block, free }) => all + (block === wanted ? free : 0), 0);
        const over = (sex) =>
          Math.max(sexes.filter((each) => each === sex).length - bedsIn(sex), 0);
        const chosen = chooseRooms(offered, party(...sexes));
        expect(chosen !== null).toBe(over('male') + over('female') <= bedsIn('any'));
        for (const [index, id] of (chosen ?? []).entries()) {
          expect(admits(offered[id].block, sexes[index])).toBe(true);
          expect(chosen.filter((each) => each === id).length).toBeLessThanOrEqual(offered[id].free);
        }
      },
    ),
    { seed: 7, numRuns: 500 },
  );
});
