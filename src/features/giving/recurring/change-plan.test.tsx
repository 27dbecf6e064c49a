import { randomUUID } from 'node:crypto';
import { screen } from '@testing-library/react';
import { expect } from 'vitest';
import { formatDay } from '#common/platform/days.ts';
import { daysAhead } from '#server/testing/demo-client.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { api, openScreen, PHONE, signIn } from '#src/testing/open-screen.tsx';
import { fill, follow, main, openSection, says, sees, tap, textsOf } from '#src/testing/steps.ts';

test("a wallet's plan is skipped, edited, paused and resumed, and keeps its skip", async ({
  member,
  sandbox,
}) => {
  const church = await api('GET', 'church/verify/GRACE');
  const call = await signIn(member.email);
  const { _id } = await call('POST', 'member/recurring-offerings', {
    plan_id: randomUUID(),
    church_id: church._id,
    currency: 'GHS',
    lines: [{ offering_type_id: church.offering_types[0]._id, amount_minor: 1500 }],
    method: { kind: 'mobile_money', phone: member.phone },
    frequency: 'weekly',
    start_day: daysAhead(3),
  });
  openScreen(`/recurring-offering/${_id}`, PHONE);
  await tap('Skip');
  await says('Skipped');
  await expectAccessible();
  await follow('Edit');
  await fill('Amount', '18');
  await expectAccessible();
  await tap('Save');
  await sees('Next dates');
  await says('GH₵ 18.00');
  await tap('Pause');
  await screen.findByText('Paused');
  await tap('Resume');
  await tap('Resume it');
  await openSection('Recurring');
  await expect.poll(() => textsOf('listitem', main)).toHaveLength(1);
  await openSection('Home');
  await says(`Next: ${formatDay(daysAhead(10))}`);
  expect(await sandbox.charges()).toEqual([]);
});
