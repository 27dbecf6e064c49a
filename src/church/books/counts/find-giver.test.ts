import { expect, test } from 'vitest';
import { giverFinder, giverOfTyped } from './find-giver.ts';

const finder = giverFinder([
  { _id: 'a', name: 'Ama Ɔsɛe', number: '101' },
  { _id: 'b', name: 'Kofi Mensah', number: 'G7' },
  { _id: 'c', name: 'Kofi Mensah', number: '1010' },
]);

test.for([
  ['101', { person_id: 'a', name: 'Ama Ɔsɛe', member_number: '101' }],
  ['g 7', { person_id: 'b', name: 'Kofi Mensah', member_number: 'G7' }],
  ['ama osee', { person_id: 'a', name: 'Ama Ɔsɛe', member_number: '101' }],
  ['Ama', { name: 'Ama' }],
  ['Kofi Mensah', { name: 'Kofi Mensah' }],
  ['10', { member_number: '10' }],
  [' \t', {}],
])('an envelope marked %j goes to a member only if it can be no other', ([typed, giver]) => {
  expect(giverOfTyped(finder, typed)).toEqual(giver);
});

test('members are suggested by the start of their number or of any of their names', () => {
  const ids = (typed) => finder.suggest(typed).map(({ _id }) => _id);
  expect(['10', 'men ko', 'ose', 'ensah', ''].map(ids)).toEqual([
    ['a', 'c'],
    ['b', 'c'],
    ['a'],
    [],
    [],
  ]);
});
