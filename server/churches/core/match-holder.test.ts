import { expect, test } from 'vitest';
import { holderMatchesChurch } from './match-holder.ts';

const PLACES = ['Abokobi', 'Madina District', 'The Church of Pentecost'];

test.each([
  ['GRACE ASSEMBLY', 'Grace Assembly', true],
  ['COP - GRACE, ABOKOBI A/C', 'Grace Assembly', true],
  ['THE CHURCH OF PENTECOST GRACE ASSEMBLY MADINA DISTRICT', 'Grace Assembly', true],
  ['OSEE MEMORIAL', 'Ɔsɛe Memorial Assembly', true],
  ['GRACE MENSAH', 'Grace Assembly', false],
  ['GRACE BAPTIST CHURCH', 'Grace Assembly', false],
  ['THE CHURCH OF PENTECOST', 'Grace Assembly', false],
  ['MADINA DISTRICT', 'Madina Assembly', false],
  ['BETHEL ASSEMBLY 2', 'Bethel Assembly 1', false],
  ['THE CHURCH', 'Assembly', false],
])('the holder %s is like %s: %s', (holder, church, expected) => {
  expect(holderMatchesChurch(holder, church, PLACES)).toBe(expected);
});
