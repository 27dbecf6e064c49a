import { expect, test } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { openFonts } from './fonts.ts';
import { makePdf } from './pdf.ts';
import { runsOf } from './text-runs.ts';

const plan = { name: '', title: '', language: 'en', foot: '', madeAt: new Date(0) } as const;

async function printed(name) {
  const { content } = await makePdf(plan, (pdf) => {
    pdf.startLetter({ name, lines: [] }, 'Statement');
    pdf.facts([['Name', name]]);
  });
  return { text: (await readPdf(content)).join(), file: Buffer.from(content).toString('latin1') };
}

test.each([
  ['Amharic', 'አበበ በቀለ'],
  ['Korean', '박지민'],
  ['Arabic', 'عَبْد الله سلامة'],
  ['Chinese', '陈伟 陳龍'],
  ['Japanese', '髙橋 さくら 𠮷'],
  ['Hebrew', 'שָׂרָה כהן'],
  ['Thai', 'น้ำฝน ศรีสุข'],
  ['Devanagari', 'प्रिया द्विवेदी'],
  ['Greek and Cyrillic', 'Ελένη Дмитрий'],
  ['Ghanaian and Yoruba', 'Ɔsɛe Ŋɖɔ̃ƒʋ Ọ̀ṣun'],
])('a name in %s is printed in bold and plain, and can be copied out', async (_script, name) => {
  expect((await printed(name)).text).toBe(`${name} Statement Name ${name}`);
});

test('a character that no font has is printed as its number', async () => {
  expect((await printed('Ama அ')).text).toContain('Name Ama [U+0B85]');
});

test('Arabic is drawn in joined forms, and Korean as ordinary text', async () => {
  expect((await printed('سلامة')).file).toContain('/Subtype /Form');
  expect((await printed('박지민')).file).not.toContain('/Subtype /Form');
});

test('a line that reads from the right keeps its numbers in order and its brackets facing in', () => {
  const runs = runsOf(openFonts('regular'), 'سارة (12) علي');
  expect(runs.map(({ text }) => text.trim()).filter(Boolean)).toEqual([
    'علي',
    '(',
    '12',
    ')',
    'سارة',
  ]);
});
