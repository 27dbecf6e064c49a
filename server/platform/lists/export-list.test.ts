import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { strFromU8, unzipSync } from 'fflate';
import readSheets from 'read-excel-file/node';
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

function xlsxOf(titles, batches) {
  const columns = titles.map((title, index) => ({ title, width: 10, cell: (row) => row[index] }));
  return exportRows({ name: 'a', format: 'xlsx', columns }, batches, undefined).content;
}

test('a workbook keeps text as text, and days and amounts as formatted numbers', async () => {
  const titles = Array.from({ length: 28 }, (_, index) => `<${index}>`);
  const texts = ['=1+1', '</t></is><f>A1</f>', 'Ɔsɛe & علی', '0244'];
  const amounts = [
    { minor: -123_456, currency: 'GHS' },
    { minor: 500, currency: 'XOF' },
  ];
  const file = await buffer(
    xlsxOf(titles, [[[...texts, null, 7, { day: '1990-03-24' }, ...amounts]]]),
  );

  const [{ data }] = await readSheets(file);
  expect(data[0]).toEqual(titles);
  expect(data[1].slice(0, 9)).toEqual([...texts, null, 7, new Date('1990-03-24'), -1234.56, 500]);
  const parts = unzipSync(file);
  const [sheet, styles] = ['worksheets/sheet1', 'styles'].map((name) =>
    strFromU8(parts[`xl/${name}.xml`]),
  );
  const formats = [...styles.split('<cellXfs')[1].matchAll(/numFmtId="(\d+)"/g)].map(
    ([, id]) => id,
  );
  const formatAt = (place) => formats[new RegExp(`r="${place}" s="(\\d)"`).exec(sheet)[1]];
  expect(['F2', 'H2', 'I2'].map(formatAt)).toEqual(['0', '4', '3']);
  expect(sheet).not.toContain('<f>');
});

test('a workbook starts before its first row is read, and fails if its rows do', async () => {
  const batches = {
    [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new Error('Lost')) }),
  };
  const content = xlsxOf(['Name'], batches);
  expect((await content.next()).value.length).toBeGreaterThan(0);
  await expect(content.next()).rejects.toThrow('Lost');
});

test(
  "rows beyond Excel's limit go on in a second sheet, under the header",
  { timeout: 60_000 },
  async () => {
    const blanks = Array.from({ length: 1025 }, () => []);
    const batches = [...Array.from({ length: 1022 }, () => blanks), [...blanks, ['Ama']]];
    const parts = unzipSync(await buffer(xlsxOf(['Name'], batches)));
    expect(strFromU8(parts['xl/worksheets/sheet1.xml'].slice(-60))).toContain(
      '<row r="1048576"></row></sheetData>',
    );
    expect(strFromU8(parts['xl/worksheets/sheet2.xml'])).toMatch(/r="A1".*Name.*r="A2".*Ama/);
    expect(strFromU8(parts['xl/workbook.xml'])).toContain('<sheet name="2"');
  },
);
