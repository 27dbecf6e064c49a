import type { PastPayment, Transaction, World } from '../world.ts';

export function setHistory(world: World, payments: PastPayment[]): void {
  world.history = payments.map((payment) => ({
    ...payment,
    email: 'giver@example.org',
    requestedAmount: payment.amount,
    fees: null,
    status: 'success',
    gatewayResponse: 'Approved',
    bearer: 'subaccount',
    transactionCharge: 0,
    createdAt: payment.paidAt ?? world.now().toISOString(),
  }));
}

/** Every transaction that a refund can be about. */
export function refundable(world: World): Transaction[] {
  return [...world.transactions, ...world.history];
}
