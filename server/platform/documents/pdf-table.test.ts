import { expect, test } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { makePdf } from './pdf.ts';

/** Between the margins of an A4 page, in points. */
const PAGE_ROOM = 718;

test('wherever a page ends, totals have a row above them, and a heading has its table', async () => {
  const plan = { name: '', title: '', language: 'en', foot: '', madeAt: new Date(0) } as const;
  const { content } = await makePdf(plan, (pdf) => {
    for (const rows of [[['row']], [['row'], ['row'], ['row']]]) {
      for (let room = 60; room < 220; room += 12) {
        pdf.newPage();
        pdf.space(PAGE_ROOM - room);
        pdf.heading('Heading');
        pdf.table([{ title: 'Title', share: 1 }], rows, [['Total'], ['Due']].slice(0, rows.length));
      }
    }
  });
  const pages = (await readPdf(content)).map((page) => page.replace(/ ?\d+ \/ \d+$/, ''));
  expect(pages).toContain('Title row Total Due');
  for (const page of pages.filter(Boolean))
    expect(page).toMatch(/^(?:Heading )?Title(?: row)+(?: Total(?: Due)?)?$/);
});
