import { expect, test } from 'vitest';
import { importProblems } from './import-directions.ts';

test.each([
  ['giving/give/a.ts', "import { x } from '#src/features/payments/x.ts';"],
  ['giving/give/a.ts', "import { x } from '../gifts/x.ts';"],
  ['payments/a.ts', "import { x } from '#src/lib/x.ts';"],
])('features/%s may hold %j', (file, text) => {
  expect(importProblems({ [`src/features/${file}`]: text })).toEqual([]);
});

test.each([
  ['payments/a.ts', "import { x } from '#src/features/giving/gifts/x.ts';", 'domains before'],
  ['payments/a.ts', "import type { X } from '../events/x.ts';", 'domains before'],
  ['giving/give/a.ts', "const x = import('../../console/home/x.ts');", 'domains before'],
  ['giving/give/a.ts', "import { x } from '#src/features/shared/x.ts';", 'is a domain'],
])('features/%s may not hold %j', (file, text, says) => {
  expect(importProblems({ [`src/features/${file}`]: text })).toEqual([
    expect.stringContaining(says),
  ]);
});
