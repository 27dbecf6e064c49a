import { expect, test } from 'vitest';
import { parseMarkup } from './parse-markup.ts';

const plain = (text) => ({ kind: 'plain', text });

test('headings, lists, bold and https addresses are read, and all else stays text', () => {
  const text =
    '# Day\r\nCome **early**\n(https://example.org/a?b=1).\n\n- one\n- <b>two</b>\n-5 javascript:go() **';
  expect(parseMarkup(text)).toEqual([
    { kind: 'heading', spans: [plain('Day')] },
    {
      kind: 'paragraph',
      spans: [
        plain('Come '),
        { kind: 'bold', text: 'early' },
        plain('\n'),
        plain('('),
        { kind: 'link', text: 'https://example.org/a?b=1' },
        plain(').'),
      ],
    },
    { kind: 'list', items: [[plain('one')], [plain('<b>two</b>')]] },
    { kind: 'paragraph', spans: [plain('-5 javascript:go() **')] },
  ]);
});
