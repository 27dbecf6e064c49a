import { readFileSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { PLANTED_FAULTS, withFault } from '../bench/support/simulation/planted-faults.ts';
import { simulate } from '../bench/support/simulation/simulate.ts';
import { STORM } from '../bench/support/simulation/weather.ts';

const run = (seed, gifts) => simulate(inject('postgresUrl'), { seed, gifts });

test(
  '200 gifts, with bookings and payouts, are charged once in a storm of faults, and our books equal the gateway',
  { timeout: 300_000 },
  async () => {
    const { problems, paid, steps, tally } = await run(3, 200);
    expect(problems, 'Replay it: tsx bench/simulation.ts --seed 3 --gifts 200').toEqual([]);
    expect(paid).toBeGreaterThan(150);

    const { request, gateway, webhook, callback } = STORM;
    const fates = Object.entries({ request, gateway, webhook, callback }).flatMap(
      ([what, weights]) => Object.keys(weights).map((fate) => `${what} ${fate}`),
    );
    const deeds = [
      'try again',
      'cancel',
      'staff refund',
      'pay back',
      'recurring gift',
      'restore',
      'sent again after a restore',
      'payer approve_late',
      'payout late',
      'payout returned',
      'payout with deductions',
      'booking shown confirmed',
      'booking shown cancelled',
      'paid for places that had gone',
      'event cancelled',
      'gift by menu',
      'gift by dial string',
      'dial again',
    ];
    expect([...fates, ...deeds].filter((what) => !tally[what])).toEqual([]);

    const counts = Object.entries(steps);
    const spared = counts.filter(
      ([, { reached, before, after }]) => !before || (reached > 1 && !after),
    );
    expect(spared).toEqual([]);
    const crashed = counts.filter(([, { after }]) => after).map(([step]) => step.split(': ')[1]);
    const endpoints = [
      'charge',
      'initialize',
      'charge_card',
      'submit_code',
      'verify',
      'transactions',
      'create_refund',
      'refunds',
      'settlements',
    ];
    expect(crashed).toEqual(
      expect.arrayContaining(endpoints.map((endpoint) => `gateway ${endpoint}`)),
    );
    expect(new Set(crashed.filter((step) => step.startsWith('commit'))).size).toBeGreaterThan(15);
  },
);

test('a seed replays step for step', async () => {
  const [first, second] = await Promise.all([run(2, 15), run(2, 15)]);
  expect(second).toEqual(first);
  expect(Object.keys(first.steps).length).toBeGreaterThan(20);
});

test('each fault that the benchmark plants still has its place in the source', () => {
  for (const fault of PLANTED_FAULTS)
    expect(withFault(readFileSync(fault.file, 'utf8'), fault)).toContain(fault.faulty);
});
