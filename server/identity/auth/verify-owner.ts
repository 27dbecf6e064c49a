import { eq } from 'drizzle-orm';
import type { OwnerProof } from '#common/identity/api/user.ts';
import { mergedInto, verifySecondFact } from '#server/giving/private-links/verify-second-fact.ts';
import { hasSecondFact, type Facts } from '#server/members/core/second-fact.ts';
import { rollEntries } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { getAccount } from '../core/account-store.ts';
import { verifyPassword } from '../core/passwords.ts';
import type { Account } from '../core/tables/accounts.ts';

export function hasPassword({ passwordHash, passwordUnproved }: Account): boolean {
  return passwordHash !== null && !passwordUnproved;
}

/** The roll entries that an account is linked to, and the records merged into them, that have a fact to ask for. */
async function factsOf(db: Db, { personId }: Account): Promise<(Facts & { id: string })[]> {
  const entries = await db.select().from(rollEntries).where(eq(rollEntries.personId, personId));
  if (entries.length === 0) return [];
  return [...entries, ...(await mergedInto(db, idsOf(entries)))].filter(hasSecondFact);
}

/** What an account's owner can give that the next holder of their number cannot. */
export async function proofsOf(db: Db, account: Account): Promise<OwnerProof[]> {
  const proofs: OwnerProof[] = (await factsOf(db, account)).length > 0 ? ['fact'] : [];
  return hasPassword(account) ? [...proofs, 'password'] : proofs;
}

export async function strongestProofOf(db: Db, account: Account): Promise<OwnerProof | null> {
  return hasPassword(account) ? 'password' : ((await proofsOf(db, account))[0] ?? null);
}

/**
 * Whoever holds the SIM shares one allowance of tries with the links that are sent to it. A device
 * that is signed in has another, which a stranger cannot use up. Call it outside a transaction.
 */
export async function verifyFact(
  ctx: LocalContext,
  account: Account,
  typed: string,
  askedOf: 'sim' | 'device',
): Promise<void> {
  const facts = await factsOf(ctx.db, account);
  if (facts.length === 0) throw new ApiError('wrong_fact', { field: 'fact' });
  const guesser = (askedOf === 'sim' && account.phone) || account.id;
  await verifySecondFact(ctx, facts, guesser, typed).catch((error: unknown) => {
    const spent = error instanceof ApiError && error.body.code === 'link_locked';
    throw spent ? new ApiError('fact_tries_spent', { field: 'fact' }) : error;
  });
}

/** Like `verifyPassword`, but an account that has none gives its second fact, if it has one. */
export async function verifyOwner(
  ctx: LocalContext,
  accountId: string,
  { password, fact }: Partial<Record<OwnerProof, string>>,
  passwordField?: string,
): Promise<Account> {
  const account = await getAccount(ctx.db, accountId);
  const proof = await strongestProofOf(ctx.db, account);
  if (proof === 'password') return verifyPassword(ctx, accountId, password, passwordField);
  if (proof === null) return account;
  if (fact === undefined) throw new ApiError('wrong_fact', { field: 'fact' });
  await verifyFact(ctx, account, fact, 'device');
  return account;
}
