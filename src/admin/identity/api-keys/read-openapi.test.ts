import { expect, test } from 'vitest';
import { z } from 'zod';
import { callsOf, fieldsOf, matchesCall } from './read-openapi.ts';

test('nested, nullable and listed fields are named by their path', () => {
  const row = z.object({
    church: z.object({ code: z.string() }).nullable(),
    status: z.enum(['a', 'b']).optional(),
  });
  const fields = fieldsOf(z.toJSONSchema(z.object({ data: z.array(row) })));
  expect(fields.map(({ name, type, required }) => [name, type, required])).toEqual([
    ['data', 'array of object', true],
    ['data[].church', 'object | null', true],
    ['data[].church.code', 'string', true],
    ['data[].status', '"a" | "b"', false],
  ]);
});

test('a call knows the scope that opens it, and is found by any of its words', () => {
  const [read, write] = callsOf({
    paths: { '/api/v2/church/settlements/{id}': { get: { summary: 'One payout' }, put: {} } },
  });
  expect([read.scope, write.scope]).toEqual(['settlements', undefined]);
  expect([matchesCall(read, 'church/settle PAYOUT'), matchesCall(write, 'payout')]).toEqual([
    true,
    false,
  ]);
});
