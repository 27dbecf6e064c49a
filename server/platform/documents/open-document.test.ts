import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { makePdf } from './pdf.ts';

const plan = {
  name: '',
  title: '',
  language: 'en',
  foot: '',
  madeAt: new Date(0),
  background: true,
} as const;
const letter = (name, logo?) => (pdf) => pdf.startLetter({ name, lines: [], logo }, 'Receipt');
const textOf = async (making) => (await readPdf((await making).content)).join();

test('a document that cannot be drawn fails alone, and those beside it stay apart', async () => {
  const broken = makePdf(plan, letter('Zion', Buffer.from('No picture')));
  const whole = ['Grace', 'Bethel'].map((name) => textOf(makePdf(plan, letter(name))));
  await expect(broken).rejects.toThrow('Unknown image format');
  expect(await Promise.all(whole)).toEqual(['Grace Receipt', 'Bethel Receipt']);
});

test('if the thread dies, its document fails whole, and the next one is made', async () => {
  const posted = vi.spyOn(Worker.prototype, 'postMessage');
  onTestFinished(() => posted.mockRestore());
  const cut = makePdf(plan, async (pdf) => {
    letter('Zion')(pdf);
    await pdf.flush();
    await posted.mock.contexts[0].terminate();
  });
  await expect(cut).rejects.toThrow('has ended');
  expect(await textOf(makePdf(plan, letter('Grace')))).toBe('Grace Receipt');
});
