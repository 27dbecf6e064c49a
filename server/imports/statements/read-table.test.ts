import { describe, expect, test } from 'vitest';
import { makeWorkbook } from '#server/testing/make-workbook.ts';
import { amountsOf, briefly, statementOf } from '#server/testing/money-files.ts';

const BANK = [
  'Account No:,0044 7100 23',
  'Currency,Ghana Cedi',
  'Posting Date,Particulars,Withdrawals,Lodgements,Running Balance',
  ',Balance b/f,,,"2,000.00"',
  '14/06/2026,Cash paid in,,"1,310.00","3,310.00"',
  '15/06/2026,TOTAL,210.40,,"3,099.60"',
  '30/06/2026,Ledger fee,9.00,,"3,090.60"',
  ',Totals,219.40,"1,310.00",',
  'Closing balance,"3,090.60"',
  'Please report errors within 14 days',
];
const edited = (from, to) => BANK.join('\n').replace(from, to);
const problemsOf = async (content, setting?) =>
  briefly((await statementOf(content, setting)).problems);

test('a bank’s table is read between its preamble and its totals', async () => {
  const statement = await statementOf(BANK);
  expect(statement).toMatchObject({
    ready: true,
    account: '0044 7100 23',
    currency: 'GHS',
    opening_minor: 200000,
    closing_minor: 309060,
    in_minor: 131000,
    out_minor: 21940,
    skipped: [{ row: 10, reason: 'note' }],
  });
  expect(statement.lines[1]).toMatchObject({
    row: 6,
    day: '2026-06-15',
    description: 'TOTAL',
    balance_minor: 309960,
  });
});

describe('money in and out is told apart', () => {
  test.for(
    Object.entries({
      'by a sign, newest first, with decimal commas': [
        'Buchungstag;Umsatz in EUR',
        '15.06.26;-40,00',
        '14.06.26;1.250',
      ],
      'by a mark': ['Date,Amount,Dr/Cr', '2026-06-14,1250,CR', '2026-06-15,40,DR'],
      'by a type': ['Date,Amount,Type', '2026-06-14,1250,Credit', '2026-06-15,40,Debit'],
      'by debits that all have a minus': [
        'Date,Paid In,Withdrawn',
        '2026-06-14,1250,0',
        '2026-06-15,0,-40',
      ],
      'by the balance': [
        'Opening balance: 5',
        'Date,Amount,Balance',
        '2026-06-14,1250,1255',
        '2026-06-15,40,1215',
      ],
      'by the balance, within one day and newest first': [
        'Date,Amount,Balance',
        '2026-06-14,-40,1215',
        '2026-06-14,1250,1255',
      ],
      'by the side that every row names': [
        'Date,From name,To name,Amount',
        '2026-06-14,Esi,Chapel,1250',
        '2026-06-15,Chapel,Printer,40',
      ],
      'above a dated total': [
        'Date,Details,Amount',
        '2026-06-14,In,1250',
        '2026-06-15,Out,-40',
        '2026-06-30,Total,1210',
      ],
    }),
  )('%s', async ([, content]) => {
    const statement = await statementOf(content);
    expect([statement.ready, amountsOf(statement)]).toEqual([true, [125000, -4000]]);
  });

  test('and what nothing tells is refused, or pointed out', async () => {
    const unsigned = ['Date,Amount,Balance', '2026-06-14,1250,1255', '2026-06-15,40,1215'];
    expect(await problemsOf(unsigned)).toEqual(['2 no_direction']);
    const { cautions } = await statementOf(['Date,Amount', '2026-06-14,1250']);
    expect(briefly(cautions)).toEqual(['2 all_money_in']);
  });
});

test('a workbook’s numbers and dates are read, from the sheet that is chosen', async () => {
  const month = (day, amount) => [
    ['Date', 'Amount', 'Balance'],
    [new Date(day), amount, amount + 0.1],
  ];
  const content = await makeWorkbook({
    June: month('2026-06-04', 0.2),
    July: month('2026-07-05', 70),
  });
  const june = await statementOf(content);
  expect(june.lines).toMatchObject([{ day: '2026-06-04', amount_minor: 20, balance_minor: 30 }]);
  expect(briefly(june.cautions)).toContain('0 other_sheets July');
  expect(amountsOf(await statementOf(content, { choices: { sheet: 'July' } }))).toEqual([7000]);
});

test.for([
  [
    'a missing line',
    edited(/\n15\/06.*/, '').replace('219.40', '9.00'),
    ['6 balance_differs 3,301.00'],
  ],
  ['a wrong opening balance', edited('2,000.00', '2,100.00'), ['5 balance_differs 3,410.00']],
  [
    'a wrong closing balance',
    edited('balance,"3,090.60', 'balance,"3,000.60'),
    ['9 balance_differs 3,090.60'],
  ],
  ['a wrong total', edited('219.40', '229.40'), ['8 total_differs 219.40']],
  ['a lost amount', edited(',9.00', ',#REF!'), ['7 bad_amount']],
  ['no amount', edited(',9.00', ','), ['7 needed']],
  ['no date', edited('30/06/2026', ''), ['7 needed']],
  ['a date with no year', edited('30/06/2026', '30/06'), ['7 bad_date']],
  ['both ways at once', edited('9.00,', '9.00,9.00'), ['7 both_directions']],
  ['a row in one cell', edited(/30\/06.*/, 'Ledger fee;30/06/2026;9.00;;3090.60'), ['7 one_cell']],
  ['an amount in euros', edited(',9.00', ',€9.00'), ['7 other_currency GHS']],
])('%s is refused, naming the row', async ([, content, wanted]) =>
  expect(await problemsOf(content)).toEqual(wanted),
);

test('a statement for another currency or account is refused', async () => {
  expect(await problemsOf(BANK, { currency: 'EUR' })).toEqual(['2 other_currency EUR']);
  expect(await problemsOf(BANK, { account: '44710024' })).toEqual(['1 other_account 44710024']);
  expect(await problemsOf(BANK, { currency: 'GHS', account: '****0023' })).toEqual([]);
});

test('an open date, amount, status or column is asked about, and the answers are taken', async () => {
  const content = ['When;How much;State', '04/06/26;1.500;Booked', '05/06/26;20;Held'];
  expect(await problemsOf(content)).toEqual(['1 no_column', '1 no_column']);

  const columns = { date: 0, amount: 1 };
  const asked = await statementOf(content, { choices: { columns } });
  expect(asked).toMatchObject({
    ready: false,
    problems: [{ row: 2, cause: 'ambiguous_amount' }],
    date_question: { row: 2, day_first: '2026-06-04', month_first: '2026-04-06' },
    word_questions: [{ row: 3, word: 'Held', answered: false }],
  });

  const words = [{ column: 'status', word: 'Held', value: 'pending' }];
  const choices = { columns, words, date_order: 'day_first', decimal_mark: 'comma' };
  expect(await statementOf(content, { choices })).toMatchObject({
    ready: true,
    layout: { key: asked.layout.key },
    lines: [{ day: '2026-06-04', amount_minor: 150000 }],
    skipped: [{ row: 3, reason: 'pending', amount_minor: 2000 }],
  });
});

test('a wallet’s fees count only where its balance paid them', async () => {
  const statement = await statementOf([
    'Date,From No.,From Name,To No.,To Name,Amount,Fees,E-Levy,Bal Before,Bal After',
    '2026-06-15,233200000100,Chapel,233200000102,Printer,50,0.5,0.25,190,139.25',
    '2026-06-14,233200000101,Esi Badu,233200000100,Chapel,90,0.9,0,100,190',
  ]);
  expect(statement).toMatchObject({ account: '+233200000100', in_minor: 9000, out_minor: 5075 });
  expect(statement.lines).toMatchObject([
    { fee_minor: 0, counterparty_name: 'Esi Badu', counterparty_number: '+233200000101' },
    { fee_minor: 75, counterparty_name: 'Printer', counterparty_number: '+233200000102' },
  ]);
});

test('a payer who writes “Opening balance” has still paid', async () => {
  const statement = await statementOf([
    'Date,Reference,Amount',
    '2026-06-14,Opening balance,30',
    '2026-06-15,x,-5',
  ]);
  expect(amountsOf(statement)).toEqual([3000, -500]);
});

describe('a line has one key', () => {
  const keysOf = async (content) => (await statementOf(content)).lines.map(({ key }) => key);

  test('in statements that overlap, where two equal lines on one day are both kept', async () => {
    const twice = ['2026-03-22,Yaw Darko tithe,25.00', '2026-03-22,Yaw Darko tithe,25.00'];
    const march = await keysOf(['Date,Details,Amount', '2026-03-02,Rent,-70.00', ...twice]);
    const later = await keysOf([
      'Date,Details,Amount',
      '2026-04-12,Yaw Darko tithe,25.00',
      ...twice,
    ]);
    expect(new Set(march).size).toBe(3);
    expect(later.map((key) => march.includes(key))).toEqual([true, true, false]);
  });

  test('that never changes, since keys are stored', async () => {
    expect(await keysOf(['Date,Details,Amount', '2026-03-02,Rent,-70.00'])).toEqual([
      '1ArAKdHcAFXU1GDmE0se',
    ]);
  });

  test('whatever a column that only counts the rows says', async () => {
    const numbered = (id) => keysOf(['ID,Date,Details,Amount', `${id},2026-03-02,Rent,-70.00`]);
    expect(await numbered(1)).toEqual(await numbered(9));
  });

  test('in an SMS and on the statement, where a charge is a row of its own', async () => {
    const { lines } = await statementOf([
      'Receipt No.,Completion Time,Details,Paid In,Withdrawn,Balance',
      'TF5QW00002,2026-06-15 10:00:00,Transfer Charge,,-7.00,593.00',
      'TF5QW00002,2026-06-15 10:00:00,Transfer,,-300.00,600.00',
      'TF4QW00001,2026-06-14 09:00:00,Pay Bill,900.00,,900.00',
    ]);
    const pasted = await statementOf(
      'TF5QW00002 Confirmed. Ksh300.00 sent to WANJA MWEMA 0700000102 on 15/6/26 at 10:00 AM. New M-PESA balance is Ksh593.00. Transaction cost, Ksh7.00.',
    );
    const { key, amount_minor, fee_minor, balance_minor, day } = pasted.lines[0];
    expect(lines).toMatchObject([
      { amount_minor: 90000 },
      { key, amount_minor, fee_minor, balance_minor, day },
    ]);
  });
});
