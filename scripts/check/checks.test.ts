import { expect, test } from 'vitest';
import { endpointProblems } from './endpoint-names.ts';
import { importProblems } from './import-directions.ts';
import { translationProblems } from './translations.ts';

test.each([
  ['common/a.ts', "import { x } from '#server/ids.ts';", 'common imports nothing'],
  ['src/lib/a.ts', "import type { X } from '../../server/ids.ts';", 'never imports the server'],
  ['server/a.ts', "export { x } from '#src/lib/api.ts';", 'never imports the app'],
  ['src/components/a.tsx', "import {\n  x,\n} from '../features/give/x.ts';", 'import no feature'],
  ['src/offline/a.ts', "import { useState } from 'react';", 'no React'],
  ['src/app/a.ts', "import { X } from '#src/admin/home.tsx';", 'by dynamic import'],
  ['src/features/a.ts', "const x = import('#src/church/home.tsx');", 'only app reaches'],
  ['src/features/a.ts', "import { z } from 'zod';", 'only types'],
  ['server/giving/core/a.ts', "import { x } from '../ussd/x.ts';", 'imports no feature'],
  ['server/books/core/a.ts', "import { x } from '#server/giving/core/x.ts';", 'cores before it'],
  ['server/payments/a/b.ts', "import type { X } from '#common/giving/gifts.ts';", 'as a Purpose'],
  ['server/payments/a/b.ts', "payment.purpose === 'gift'", 'as a Purpose'],
  ['server/payments/a/b.ts', 'sql`left join bookings b`', 'as a Purpose'],
])('%s may not hold %j', (file, text, says) => {
  expect(importProblems({ [file]: text })).toEqual([expect.stringContaining(says)]);
});

const TABLES = {
  'server/members/core/tables/a.ts': "export const rollEntries = pgTable(\n  'roll_entries', {});",
  'server/books/core/tables/a.ts': "export const ledgerLines = pgTable('ledger_lines', {});",
};

test.each([
  ['server/giving/a/b.ts', 'db\n  .update(rollEntries)', 'only server/members/ may'],
  ['server/giving/a/b.ts', 'insertRow(tx.db, rollEntries, row)', 'only server/members/ may'],
  ['server/giving/a/b.ts', 'sql`delete from ${rollEntries} e`', 'only server/members/ may'],
  ['server/cli/b.ts', 'sql`INSERT INTO "roll_entries" (id)`', 'only server/members/ may'],
  ['server/giving/core/a.ts', 'db.insert(ledgerLines)', 'only server/books/core/ may'],
  ['server/books/counts/a.ts', 'sql`update ledger_lines set`', 'only server/books/core/ may'],
])('%s may not write a table by %j', (file, text, says) => {
  expect(importProblems({ ...TABLES, [file]: text })).toEqual([expect.stringContaining(says)]);
});

test('a table may be written by its domain, the demo and a restore, and read by anyone', () => {
  const write = 'db.delete(rollEntries)';
  const sources = {
    'server/members/roll/a.ts': write,
    'server/demo/a.ts': write,
    'server/backup/a.ts': write,
    'server/giving/a/b.ts': `// Not ${write}\ndb.select().from(rollEntries)`,
  };
  expect(importProblems({ ...TABLES, ...sources })).toEqual([]);
});

test('the app shell may load the console lazily', () => {
  expect(importProblems({ 'src/app/a.ts': "lazy(() => import('#src/admin/home.tsx'))" })).toEqual(
    [],
  );
});

test('a cycle of features is found even if no file is in one', () => {
  const sources = {
    'server/giving/a/one.ts': "import { x } from '../b/one.ts';",
    'server/giving/b/two.ts': "import { y } from '../a/two.ts';",
  };
  expect(importProblems(sources)).toEqual([
    'Features form a cycle: giving/a > giving/b > giving/a',
  ]);
});

test('missing, stray, unused and bare texts are all found', () => {
  const en = {
    'give.hi': 'Hi {{name}}',
    'give.old': 'Old',
    'give.by.card': 'Card',
    'give.by.gone': 'Gone',
  };
  const { 'give.old': _, ...de } = en;
  const texts = { en, de, fr: { ...en, 'give.hi': 'Salut' }, pt: { ...en, 'give.extra': 'x' } };
  const sources = {
    'src/a.tsx': "t('give.hi'); t('give.new'); t(`give.by.${kind}`); 'card'; <p>Hello</p>",
  };
  expect(translationProblems(texts, sources)).toEqual([
    'de lacks give.old',
    'fr has other blanks in give.hi',
    'pt has give.extra, which English lacks',
    'The code uses give.new, which English lacks',
    'Nothing uses give.old',
    'Nothing uses give.by.gone',
    'src/a.tsx has untranslated text: <p>Hello</',
  ]);
});

test('two endpoints may not share a name', () => {
  const text = 'ticket: build.query(';
  expect(endpointProblems({ 'a.ts': text, 'b.ts': text, 'c.ts': 'other: build.query(' })).toEqual([
    'The endpoint ticket is in a.ts and b.ts',
  ]);
});
