import type { FastifyInstance } from 'fastify';
import { addFaults } from '../faults.ts';
import type { World } from '../world.ts';
import { backOfficeRoutes } from './back-office-routes.ts';
import { listBanks } from './banks.ts';
import { openCheckout } from './checkouts.ts';
import {
  chargeData,
  envelope,
  isSince,
  listedByCursor,
  Refusal,
  transactionData,
} from './replies.ts';
import { chargeSavedCard } from './saved-cards.ts';
import { expireOldPrompts, findTransaction, openTransaction } from './transactions.ts';
import { chargeWallet, getCharge, submitCode } from './wallets.ts';

interface Call {
  Body: Record<string, unknown> | undefined;
  Params: { reference: string };
  Querystring: Record<string, string | undefined>;
}

export function paystackRoutes(scope: FastifyInstance, world: World): void {
  addFaults(scope, world, {
    serverError: { status: false, message: 'An error occurred', type: 'api_error' },
    rateLimited: { status: false, message: 'Rate limit exceeded', code: 'rate_limited' },
  });
  scope.addHook('preHandler', (request, _reply, done) => {
    // Paystack lists banks for any key.
    const open = request.routeOptions.url?.endsWith('/bank') === true;
    const known = request.headers.authorization === `Bearer ${world.secretKey}`;
    if (!open && !known) done(new Refusal(401, 'Invalid key', 'invalid_Key'));
    else if (world.gatewayDelayMs) setTimeout(done, world.gatewayDelayMs());
    else done();
  });

  scope.post<Call>('/transaction/initialize', ({ body = {} }) =>
    envelope('Authorization URL created', openCheckout(world, openTransaction(world, body), body)),
  );
  scope.post<Call>('/transaction/charge_authorization', ({ body = {} }) =>
    envelope('Charge attempted', chargeSavedCard(world, body)),
  );
  scope.get<Call>('/transaction', ({ query }) => {
    expireOldPrompts(world);
    const found = world.transactions.filter(
      ({ status, createdAt }) =>
        (query.status ?? status) === status && isSince(createdAt, query.from),
    );
    return listedByCursor(found, query);
  });
  scope.get<Call>('/transaction/verify/:reference', ({ params }) => {
    const transaction = findTransaction(world, params.reference);
    if (!transaction) {
      throw new Refusal(400, 'Transaction reference not found.', 'transaction_not_found');
    }
    return envelope('Verification successful', transactionData(transaction));
  });

  scope.post<Call>('/charge', ({ body = {} }) =>
    envelope('Charge attempted', chargeData(chargeWallet(world, body))),
  );
  scope.post<Call>('/charge/submit_otp', ({ body = {} }) =>
    envelope('Charge attempted', chargeData(submitCode(world, body))),
  );
  scope.get<Call>('/charge/:reference', ({ params }) =>
    envelope('Reference check successful', chargeData(getCharge(world, params.reference))),
  );

  backOfficeRoutes(scope, world);
  scope.get<Call>('/bank', ({ query }) => listBanks(query));
}
