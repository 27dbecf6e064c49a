import { createHash } from 'node:crypto';
import type { PayoutAccount } from '#common/api/church-fields.ts';
import { addMs, DAY_MS } from '#common/durations.ts';
import type { Context } from '../../context.ts';
import type { GatewayAnswer, GatewaySubaccount } from '../../providers/gateway.ts';
import { destinationOf } from '../banks/resolve-account.ts';
import { callGateway, readEveryPage } from '../limits/call-gateway.ts';
import { updateApplication } from './application-store.ts';
import type { ApplicationRow } from './tables.ts';

/** It changes with the account, so that one made for an account that was since mended is never used. */
function markerOf(id: string, { bank_code, account_number }: PayoutAccount): string {
  const digest = createHash('sha256').update(`${id}:${bank_code}:${account_number}`).digest('hex');
  return `offertory:${digest.slice(0, 32)}`;
}

async function findMade(
  ctx: Context,
  marker: string,
  askedAt: Date,
): Promise<GatewayAnswer<GatewaySubaccount | undefined>> {
  const since = addMs(askedAt, -DAY_MS);
  const answer = await readEveryPage(ctx, 'subaccounts', 'urgent', (gateway, page) =>
    gateway.listSubaccounts(since, page),
  );
  return answer.kind === 'ok'
    ? { kind: 'ok', value: answer.value.find((each) => each.marker === marker) }
    : { kind: 'unknown' };
}

/** Makes a claimed application's subaccount, or finds the one that an earlier try made. */
export async function openSubaccount(
  ctx: Context,
  { id, name, subaccountAskedAt }: ApplicationRow,
  account: PayoutAccount,
): Promise<GatewayAnswer<GatewaySubaccount>> {
  const marker = markerOf(id, account);
  if (subaccountAskedAt !== null) {
    const earlier = await findMade(ctx, marker, subaccountAskedAt);
    if (earlier.kind !== 'ok') return earlier;
    if (earlier.value) return { kind: 'ok', value: earlier.value };
  }
  const askedAt = subaccountAskedAt ?? ctx.clock.now();
  await updateApplication(ctx.db, id, { subaccountAskedAt: askedAt });
  const answer = await callGateway(ctx, 'subaccounts', 'urgent', (gateway) =>
    gateway.createSubaccount(name ?? '', marker, destinationOf(account)),
  );
  if (answer.kind !== 'unknown') return answer;
  const made = await findMade(ctx, marker, askedAt);
  return made.kind === 'ok' && made.value ? { kind: 'ok', value: made.value } : answer;
}
