import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { MAX_IMPORT_ROWS, MAX_UNPACKED_BYTES } from '#common/imports/imports.ts';
import { writeXlsx } from './write-xlsx.ts';

test('a roll of the most rows that can be imported is written small enough to be imported', async () => {
  const member = [
    'M100000',
    'Abena Mensah',
    '0241234567',
    'abena100@example.org',
    'F',
    '17-08-1990',
    'Mensah',
    'Class 12',
  ];
  const columns = member.map((_, index) => ({ title: `Column ${index}`, width: 9 }));
  const rows = Array.from({ length: MAX_IMPORT_ROWS / 100 }, () => member);
  const writer = writeXlsx(columns);
  const written = Buffer.concat([writer.add(rows), await writer.end()]);
  // Each cell and row is two digits shorter here than at full length.
  const longerNumbers = MAX_IMPORT_ROWS * (member.length + 1) * 2;
  const unpacked = unzipSync(written)['xl/worksheets/sheet1.xml'].length * 100 + longerNumbers;
  expect(unpacked).toBeLessThan(MAX_UNPACKED_BYTES);
});
