import { expect, test } from 'vitest';
import { foldName, toPlainLetters } from './fold-name.ts';

test('names are searched without accents, special letters or punctuation', () => {
  expect(foldName('Ɔsɛe')).toBe('osee');
  expect(foldName("  St. Mary's – Conceição Müller ")).toBe('st marys conceicao muller');
});

test('plain letters keep their case', () => {
  expect(toPlainLetters('Ɔsɛe Straße')).toBe('Osee Strasse');
});
