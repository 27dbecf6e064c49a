import { expect, test } from 'vitest';
import { answerProblem } from './answers.ts';
import { calendarOf } from './calendar.ts';
import { roomNames } from './room-names.ts';

test.each([
  ['A08', 3, ['A08', 'A09', 'A10']],
  ['99', 2, ['99', '100']],
  ['Hut', 2, ['Hut 1', 'Hut 2']],
  ['Hut', 1, ['Hut']],
])('rooms from %s, %i of them', (first, count, names) => {
  expect(roomNames(first, count)).toEqual(names);
});

test.each([
  ['yes_no', false, undefined],
  ['number', 0, undefined],
  ['number', '7', 'answer_invalid'],
  ['date', '1988-02-31', 'answer_invalid'],
  ['date', '1988-02-29', undefined],
  ['text', '🙏🙏🙏', undefined],
  ['text', 'four', 'answer_too_long'],
  ['multiple_choice', [], 'answer_missing'],
  ['multiple_choice', ['A', 'A'], 'answer_invalid'],
  ['multiple_choice', ['A', 'B'], undefined],
])('a required %s answered %j', (type, value, problem) => {
  expect(
    answerProblem(
      { type, required: true, options: ['A', 'B'], max_length: 3, max_selections: 0 },
      value,
    ),
  ).toBe(problem);
});

test('a calendar file covers the last day, escapes its texts, and folds long lines between letters', () => {
  const name = `Faith, hope; love ${'ɔ'.repeat(60)}`;
  const event = {
    _id: 'id',
    name,
    description: 'One\nTwo',
    place: 'Kasoa',
    start_day: '2027-12-28',
    end_day: '2027-12-31',
  };
  const file = calendarOf(event, 'https://example.org/e', new Date('2027-01-03T09:41:00.500Z'));
  expect(
    Math.max(...file.split('\r\n').map((line) => Buffer.byteLength(line))),
  ).toBeLessThanOrEqual(75);
  expect(file.replaceAll('\r\n ', '').split('\r\n')).toEqual(
    expect.arrayContaining([
      'DTSTAMP:20270103T094100Z',
      'DTSTART;VALUE=DATE:20271228',
      'DTEND;VALUE=DATE:20280101',
      `SUMMARY:Faith\\, hope\\; love ${'ɔ'.repeat(60)}`,
      'DESCRIPTION:One\\nTwo\\n\\nhttps://example.org/e',
    ]),
  );
});
