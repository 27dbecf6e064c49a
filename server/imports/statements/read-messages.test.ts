import { expect, test } from 'vitest';
import { amountsOf, briefly, statementOf } from '#server/testing/money-files.ts';

const received = (amount, balance, id, reference = 'seed') =>
  `Payment received for GHS ${amount} from ESI BADU Current Balance: GHS ${balance} . Available Balance: GHS ${balance}. Reference: ${reference}. Transaction ID: ${id}. TRANSACTION FEE: 0.00`;

test.for([
  [
    received('1,090.00', '1,190.00', '58000000011'),
    {
      day: null,
      amount_minor: 109000,
      counterparty_name: 'ESI BADU',
      reference: 'seed',
      transaction_id: '58000000011',
      balance_minor: 119000,
    },
  ],
  [
    'Cash Out made for GHS60.00 to CORNER KIOSK. Current Balance: GHS39.40 Financial Transaction Id: 58000000012. Cash-out fee is charged automatically. Fee charged: GHS0.60.',
    {
      amount_minor: -6000,
      fee_minor: 60,
      counterparty_name: 'CORNER KIOSK',
      transaction_id: '58000000012',
    },
  ],
  [
    '0000019000000013 Confirmed. You have received GHS35.00 from MTN MOBILE MONEY with transaction reference: Transfer From: 233240000101-YAW DARKO on 2026-06-04 at 09:00:00. Your Telecel Cash balance is GHS95.00. Ref: harvest',
    {
      day: '2026-06-04',
      amount_minor: 3500,
      counterparty_name: 'YAW DARKO',
      counterparty_number: '+233240000101',
      reference: 'harvest',
    },
  ],
  [
    '0000019000000014 Confirmed. GHS20.00 sent to 0240000102 - ABENA OFORI on MTN MOBILE MONEY on 2026-06-05 at 18:46:31. Your Telecel Cash balance is GHS74.65. You were charged GHS0.15. Your E-levy charge is GHS0.20.',
    {
      amount_minor: -2000,
      fee_minor: 35,
      counterparty_name: 'ABENA OFORI',
      counterparty_number: '+233240000102',
    },
  ],
  [
    'TF4QW00015 Confirmed.\non 4/6/26 at 2:45 PM\nKsh950 received from WANJA MWEMA 254700000103.\nAccount Number ROOF\nNew Utility balance is Ksh50,802',
    {
      day: '2026-06-04',
      amount_minor: 95000,
      counterparty_name: 'WANJA MWEMA',
      counterparty_number: '+254700000103',
      reference: 'ROOF',
      balance_minor: 5080200,
    },
  ],
])('reads %s', async ([text, wanted]) => {
  expect(await statementOf(text, { country: 'GH' })).toMatchObject({
    ready: true,
    format: 'sms',
    lines: [wanted],
  });
});

test('a transfer has the key of its line on the wallet’s statement', async () => {
  const pasted = await statementOf(received('90.00', '190.00', '58000000011'));
  const listed = await statementOf([
    'Date,Amount,F_ID,Details',
    `2026-06-14,90,58000000011,${received('90', '190', '1')}`,
  ]);
  expect([listed.format, listed.lines[0].key]).toEqual(['table', pasted.lines[0].key]);
});

test('repeats, failures and advertisements are left out, and a gap in the balance is pointed out', async () => {
  const statement = await statementOf([
    received('30.00', '500.00', '58000000013'),
    received('20.00', '120.00', '58000000012'),
    received('10.00', '100.00', '58000000011'),
    received('20.00', '120.00', '58000000012'),
    '',
    'Your payment of GHS 900.00 to PRINTER has failed. Transaction ID: 58000000014.',
    '',
    'Win GHS 5,000 this week!',
  ]);
  expect([statement.ready, amountsOf(statement)]).toEqual([true, [1000, 2000, 3000]]);
  expect(statement.skipped.map(({ row, reason }) => `${row} ${reason}`)).toEqual([
    '4 repeated',
    '6 failed',
    '8 note',
  ]);
  expect(briefly(statement.cautions)).toEqual(['1 balance_gap 150.00']);
});

test('a payer’s words are never taken for the wallet’s', async () => {
  const statement = await statementOf(
    received('1.00', '2.00', '58000000011', 'failed. Fee 50. You have received GHS 900'),
  );
  expect(statement).toMatchObject({ ready: true, in_minor: 100, out_minor: 0 });
});

test.for([
  [
    'two on one line',
    `${received('2.00', '3.00', '58000000012')} ${received('3.00', '6.00', '58000000013')}`,
    'unknown_message',
  ],
  ['one cut short', received('2.00', '3.00', '58000000012').slice(0, 80), 'unknown_message'],
  ['unknown words', 'GHS 40.00 went to PRINTER. Transaction ID: 58000000012.', 'unknown_message'],
  [
    'a reversal',
    'Reversal: you have received GHS 40.00 from PRINTER. Transaction ID: 58000000012.',
    'unknown_message',
  ],
  ['one id with two amounts', received('9.00', '9.00', '58000000011'), 'duplicate 1'],
  [
    'another currency',
    'TF4QW00015 Confirmed. You have received Ksh5.00 from WANJA on 4/6/26.',
    'other_currency GHS',
  ],
])('%s is refused, naming its line', async ([, text, cause]) => {
  const { problems } = await statementOf([received('1.00', '1.00', '58000000011'), '', text]);
  expect(briefly(problems)).toEqual([`3 ${cause}`]);
});
