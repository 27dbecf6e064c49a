import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { exportRows } from './export-list.ts';

const BATCHES = 12;
const ROWS = 100;
/** Random, so that no compression makes a row smaller than this. */
const ROW_BYTES = 5000;

test.for(['csv', 'xlsx'])(
  'a %s export takes its next rows only once the earlier ones have gone out',
  async (format) => {
    let sentBytes = 0;
    const batchesBehind = [];
    function* batches() {
      for (let taken = 0; taken < BATCHES; taken += 1) {
        batchesBehind.push(taken - sentBytes / (ROWS * ROW_BYTES));
        yield Array.from({ length: ROWS }, () => randomBytes(ROW_BYTES).toString('base64'));
      }
    }
    const columns = [{ title: 'Noise', width: 10, cell: (row) => row }];
    const { content } = exportRows({ name: 'noise', format, columns }, batches(), BATCHES * ROWS);
    for await (const chunk of content) sentBytes += chunk.length;

    expect(batchesBehind).toHaveLength(BATCHES);
    expect(Math.max(...batchesBehind)).toBeLessThan(4);
  },
);
