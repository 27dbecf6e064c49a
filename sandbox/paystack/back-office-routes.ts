import type { FastifyInstance } from 'fastify';
import type { World } from '../world.ts';
import { disputeData } from './disputes.ts';
import { payoutData } from './payouts.ts';
import { createRefund } from './refunds.ts';
import { byId, envelope, isSince, listed, refundData, transactionData } from './replies.ts';
import {
  createSubaccount,
  getSubaccount,
  listedSubaccountData,
  resolveHolder,
  subaccountData,
  updateSubaccount,
} from './subaccounts.ts';

interface Call {
  Body: Record<string, unknown> | undefined;
  Params: { id: string };
  Querystring: Record<string, string | undefined>;
}

/** Paystack's refunds, disputes, subaccounts and settlements. */
export function backOfficeRoutes(scope: FastifyInstance, world: World): void {
  scope.post<Call>('/refund', ({ body = {} }) =>
    envelope('Refund has been queued for processing', createRefund(world, body)),
  );

  // As at Paystack, a reference in place of the numeric id finds nothing, and no error says so.
  scope.get<Call>('/refund', ({ query }) => {
    const found = world.refunds.filter((each) =>
      query.transaction === undefined
        ? isSince(each.createdAt, query.from)
        : String(each.transactionId) === query.transaction,
    );
    return listed('Refunds retrieved', found.map(refundData), query);
  });

  scope.get<Call>('/dispute', ({ query }) => {
    const found = world.disputes.filter((each) => isSince(each.createdAt, query.from));
    return listed(
      'Disputes retrieved',
      found.map((each) => disputeData(world, each)),
      query,
    );
  });

  scope.get<Call>('/dispute/:id', ({ params }) =>
    envelope('Dispute retrieved', disputeData(world, byId(world.disputes, params.id, 'Dispute'))),
  );

  scope.get<Call>('/bank/resolve', ({ query }) =>
    envelope('Account number resolved', resolveHolder(world, query)),
  );

  scope.post<Call>('/subaccount', ({ body = {} }, reply) =>
    reply
      .status(201)
      .send(envelope('Subaccount created', subaccountData(createSubaccount(world, body)))),
  );

  scope.get<Call>('/subaccount', ({ query }) => {
    const found = world.subaccounts.filter((each) => isSince(each.createdAt, query.from));
    return listed(
      'Subaccounts retrieved',
      found.map((each) => listedSubaccountData(world, each)),
      query,
    );
  });

  scope.get<Call>('/subaccount/:id', ({ params }) =>
    envelope('Subaccount retrieved', subaccountData(getSubaccount(world, params.id))),
  );

  scope.put<Call>('/subaccount/:id', ({ params, body = {} }) =>
    envelope('Subaccount updated', subaccountData(updateSubaccount(world, params.id, body))),
  );

  // The filter takes a subaccount's numeric id. Its code finds nothing.
  scope.get<Call>('/settlement', ({ query }) => {
    const code = world.subaccounts.find((each) => String(each.id) === query.subaccount)?.code;
    const found = world.payouts.filter(
      (each) =>
        (query.subaccount === undefined || each.subaccount === code) &&
        isSince(each.date, query.from),
    );
    return listed('Settlements retrieved', found.map(payoutData), query);
  });

  scope.get<Call>('/settlement/:id/transactions', ({ params, query }) => {
    const ids = new Set(byId(world.payouts, params.id, 'Settlement').transactionIds);
    const found = world.transactions.filter((each) => ids.has(each.id));
    return listed('Settlement transactions retrieved', found.map(transactionData), query);
  });
}
