import { buffer } from 'node:stream/consumers';
import Pdf from 'pdfkit';
import { expect, test } from 'vitest';
import { briefly, statementOf } from '#server/testing/money-files.ts';

const WIDTHS = [60, 130, 90, 90, 90];
const TITLES = ['Posting Date', 'Details', 'Debit', 'Credit', 'Balance'];

/** Titles are on the left of their columns, and figures on the right. Long cells wrap. */
function pdfOf(pages, { centred = false } = {}) {
  const pdf = new Pdf({ autoFirstPage: false });
  for (const [number, rows] of pages.entries()) {
    pdf.addPage().fontSize(9).text('Account Number: 5500123', 40, 30);
    let y = 70;
    for (const cells of [TITLES, ...rows]) {
      const heights = cells.map((cell, at) => pdf.heightOfString(cell, { width: WIDTHS[at] - 10 }));
      let x = 40;
      for (const [at, cell] of cells.entries()) {
        const align = at > 1 && cells !== TITLES ? 'right' : 'left';
        const top = centred ? y + (Math.max(...heights) - heights[at]) / 2 : y;
        pdf.text(cell, x, top, { width: WIDTHS[at] - 10, align });
        x += WIDTHS[at];
      }
      y += Math.max(...heights) + 4;
    }
    pdf.text(`Page ${number + 1} of ${pages.length}`, 440, 700);
  }
  pdf.end();
  return buffer(pdf);
}

const LONG = 'Transfer from Abena Ofori for the harvest of the women of the second district';
const OPENING = ['', 'Opening balance', '', '', '1,000.00'];
const ROWS = [
  ['14/06/2026', LONG, '', '250.00', '1,250.00'],
  ['15/06/2026', 'Fee', '5.00', '', '1,245.00'],
  ['16/06/2026', LONG, '', '12,000.00', '13,245.00'],
  ['17/06/2026', 'Roofing sheets', '4,000.00', '', '9,245.00'],
];

test.for([false, true])(
  'a table is read over pages, with cells that wrap (centred: %s)',
  async (centred) => {
    const statement = await statementOf(
      await pdfOf([[OPENING, ...ROWS.slice(0, 2)], ROWS.slice(2)], { centred }),
    );
    expect(statement).toMatchObject({
      ready: true,
      format: 'pdf',
      account: '5500123',
      opening_minor: 100000,
      closing_minor: 924500,
    });
    const table = await statementOf([TITLES, ...ROWS].map((cells) => cells.join(';')));
    expect(statement.lines).toEqual(table.lines);
  },
);

test('a row that the balance does not prove is refused', async () => {
  const rows = [ROWS[0], ROWS[2], ROWS[3].with(4, '')];
  const { problems } = await statementOf(await pdfOf([rows]));
  expect(briefly(problems)).toEqual(['1 unproven', '2 balance_differs 13,250.00', '3 unproven']);
});

test('a damaged PDF, and one with too many pages, are refused', async () => {
  expect(briefly((await statementOf('%PDF-1.7 and no more')).problems)).toEqual([
    '0 pdf_unreadable',
  ]);
  const pdf = new Pdf();
  for (let page = 0; page < 500; page += 1) pdf.addPage();
  pdf.end();
  expect(briefly((await statementOf(await buffer(pdf))).problems)).toEqual(['0 pdf_too_large']);
});
