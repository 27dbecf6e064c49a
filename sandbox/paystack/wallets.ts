import { randomInt } from 'node:crypto';
import { z } from 'zod';
import { deliverSms } from '../arkesel.ts';
import { phoneKey, type Transaction, type World } from '../world.ts';
import { chargeData, Refusal } from './replies.ts';
import { decline, findTransaction, openTransaction, pay } from './transactions.ts';

/** Invented for the sandbox. Paystack lists no test wallet that fails or asks for a code. */
export const WALLET_ENDINGS = { empty: '0000', paysAtOnce: '1111' };
const PROVIDER_THAT_ASKS_FOR_A_CODE = 'vod';

const mobileMoney = z.object({ phone: z.string(), provider: z.enum(['mtn', 'vod', 'atl']) });

export function chargeWallet(world: World, body: Record<string, unknown>): Transaction {
  const wallet = mobileMoney.safeParse(body.mobile_money).data;
  if (!wallet) throw new Refusal(400, 'Invalid provider', 'invalid_params');
  const transaction = openTransaction(world, body);
  const { phone, provider } = wallet;
  transaction.status = 'ongoing';
  transaction.channel = 'mobile_money';
  transaction.wallet = { phone, provider, step: 'prompt', stepStartedAt: transaction.createdAt };

  if (world.controls.charges === 'timeout') {
    decline(transaction, 'Charge attempted');
    transaction.status = 'timeout';
  } else if (!/^0\d{9}$/u.test(phone)) decline(transaction, 'Invalid phone number');
  else if (phone.endsWith(WALLET_ENDINGS.empty)) decline(transaction, 'Insufficient funds');
  else if (phone.endsWith(WALLET_ENDINGS.paysAtOnce)) void pay(world, transaction);
  else if (provider === PROVIDER_THAT_ASKS_FOR_A_CODE) {
    const code = String(randomInt(100_000, 1_000_000));
    Object.assign(transaction.wallet, { step: 'code', code });
    deliverSms(world, 'Wallet', phoneKey(phone), `Your payment code is ${code}.`);
  }
  return transaction;
}

export function getCharge(world: World, reference: unknown): Transaction {
  const transaction = findTransaction(world, reference);
  if (!transaction) throw new Refusal(400, 'Transaction reference is invalid');
  return transaction;
}

/** The right code leads on to a prompt. A wrong one ends the charge, with a 400. */
export function submitCode(world: World, body: Record<string, unknown>): Transaction {
  const transaction = getCharge(world, body.reference);
  const { wallet } = transaction;
  if (wallet?.step !== 'code') return transaction;
  if (body.otp !== wallet.code) {
    decline(transaction, 'Incorrect OTP');
    throw new Refusal(400, 'Charge attempted', 'unknown', chargeData(transaction));
  }
  wallet.step = 'prompt';
  wallet.stepStartedAt = world.now().toISOString();
  return transaction;
}
