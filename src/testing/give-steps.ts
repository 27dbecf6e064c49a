import { expect } from 'vitest';
import { openScreen, PHONE } from './open-screen.tsx';
import { fill, region, sees, tap, textsOf } from './steps.ts';

export const openForm = () => openScreen('/give?church=GRACE', PHONE);
export const giftRows = () => textsOf('listitem', region('Your gifts'));
export const firstGift = () => region('Your gifts')().querySelector('li');

export async function give(amount, wallet) {
  await fill('Amount', amount);
  await fill('Mobile money number', wallet);
  await tap(/^Give GH/u);
}

/** Approves the prompt, and checks with the sandbox that it was the only one. */
export async function approveTheOneCharge(sandbox, amount) {
  await sees('Approve on your phone');
  await sandbox.answer('approve');
  await sees('Received');
  expect(await sandbox.charges()).toMatchObject([{ status: 'success', amount }]);
}
