import { createHash } from 'node:crypto';
import type { PayoutAccount } from '#common/churches/api/church-fields.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import type { Context } from '#server/platform/context.ts';
import { callGateway, readEveryPage, type Priority } from '#server/platform/limits/call-gateway.ts';
import type { GatewayAnswer, GatewaySubaccount } from '#server/providers/gateway.ts';
import { destinationOf } from '../core/resolve-account.ts';
import type { Church } from '../core/tables/churches.ts';

interface SubaccountOrder {
  /** The application's or the church's. */
  id: string;
  name: string;
  account: PayoutAccount;
  /** When an earlier try asked, if one did. */
  askedAt: Date | null;
  /** Commits that it is being asked for, before the gateway hears of it. */
  noteAsked: (at: Date) => Promise<unknown>;
}

export function subaccountFields({
  code,
  subaccountId,
  verified,
}: GatewaySubaccount): Pick<Church, 'subaccountCode' | 'subaccountId' | 'subaccountVerified'> {
  // One that the gateway has not called verified is watched until it does.
  return { subaccountCode: code, subaccountId, subaccountVerified: verified ?? false };
}

/** It changes with the account, so that one made for an account that was since mended is never used. */
function markerOf(id: string, { bank_code, account_number }: PayoutAccount): string {
  const digest = createHash('sha256').update(`${id}:${bank_code}:${account_number}`).digest('hex');
  return `offertory:${digest.slice(0, 32)}`;
}

async function findMade(
  ctx: Context,
  priority: Priority,
  marker: string,
  askedAt: Date,
): Promise<GatewayAnswer<GatewaySubaccount | undefined>> {
  const since = addMs(askedAt, -DAY_MS);
  const answer = await readEveryPage(ctx, 'subaccounts', priority, (gateway, page) =>
    gateway.listSubaccounts(since, page),
  );
  if (answer.kind === 'busy') return answer;
  return answer.kind === 'ok'
    ? { kind: 'ok', value: answer.value.find((each) => each.marker === marker) }
    : { kind: 'unknown' };
}

/** Makes a church's subaccount, or finds the one that an earlier try made. Only one may try at a time. */
export async function openSubaccount(
  ctx: Context,
  priority: Priority,
  { id, name, account, askedAt: askedBefore, noteAsked }: SubaccountOrder,
): Promise<GatewayAnswer<GatewaySubaccount>> {
  const marker = markerOf(id, account);
  if (askedBefore !== null) {
    const earlier = await findMade(ctx, priority, marker, askedBefore);
    if (earlier.kind !== 'ok') return earlier;
    if (earlier.value) return { kind: 'ok', value: earlier.value };
  }
  const askedAt = askedBefore ?? ctx.clock.now();
  await noteAsked(askedAt);
  const answer = await callGateway(ctx, 'subaccounts', priority, (gateway) =>
    gateway.createSubaccount(name, marker, destinationOf(account)),
  );
  if (answer.kind !== 'unknown') return answer;
  const made = await findMade(ctx, priority, marker, askedAt);
  return made.kind === 'ok' && made.value ? { kind: 'ok', value: made.value } : answer;
}
