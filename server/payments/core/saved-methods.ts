import { and, desc, eq, isNull } from 'drizzle-orm';
import type { SavedMethod } from '#common/payments/api/payments.ts';
import { cardLabel, isExpiredOn, type CardExpiry } from '#common/payments/cards.ts';
import { dayIn } from '#common/platform/days.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { recordAudit, type AuditEntry } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { GatewayCard } from '#server/providers/gateway.ts';
import { savedMethods, type SavedMethodRow } from './tables/saved-methods.ts';

export interface SavedCard extends GatewayCard {
  id: string;
}

/** What is set on a method that is removed. Its token goes for good. */
const ERASED = { identity: null, card: null, wallet: null };

export function methodsOf(db: Db, accountId: string): Promise<SavedMethodRow[]> {
  return db
    .select()
    .from(savedMethods)
    .where(and(eq(savedMethods.accountId, accountId), isNull(savedMethods.removedAt)))
    .orderBy(desc(savedMethods.savedAt), desc(savedMethods.id));
}

export function isExpired({ clock }: LocalContext, card: CardExpiry): boolean {
  return isExpiredOn(card, dayIn(clock.now(), 'UTC'));
}

/** Undefined once it has been removed. */
export async function findCard(db: Db, id: string | null): Promise<SavedCard | undefined> {
  if (id === null) return undefined;
  const [row] = await db.select().from(savedMethods).where(eq(savedMethods.id, id));
  return row?.card ? { ...row.card, id } : undefined;
}

/** The account's own card, which can be charged. Without an id, the one that was saved last. */
export async function getUsableCard(
  ctx: LocalContext,
  accountId: string,
  id?: string,
): Promise<SavedCard> {
  const field = 'method.card_id';
  const row = (await methodsOf(ctx.db, accountId)).find(
    (each) => each.card && (id ?? each.id) === each.id,
  );
  if (!row?.card) throw new ApiError('card_not_found', { field });
  if (isExpired(ctx, row.card)) throw new ApiError('card_expired', { field });
  return { ...row.card, id: row.id };
}

/** Keeps what has just paid. The same card or wallet again renews the one that is there. */
export async function keepMethod(
  tx: LocalContext,
  accountId: string,
  { card, wallet }: Pick<SavedMethodRow, 'card' | 'wallet'>,
): Promise<string | null> {
  // A payment can arrive after its account was closed.
  const { personId, status } = await getAccount(tx.db, accountId);
  if (status === 'closed') return null;
  const set = { card, wallet, label: card && cardLabel(card), savedAt: tx.clock.now() };
  const { id } = onlyRow(
    await tx.db
      .insert(savedMethods)
      .values({ ...set, id: tx.ids.uuid(), accountId, identity: card?.signature ?? wallet?.phone })
      .onConflictDoUpdate({ target: [savedMethods.accountId, savedMethods.identity], set })
      .returning({ id: savedMethods.id }),
  );
  await publishChange(tx, 'giving', accountId);
  const after = { kind: card ? 'card' : 'mobile_money' };
  await recordAudit(tx, { action: 'saved_method.saved', subjectId: id, personId, after });
  return id;
}

export async function eraseMethod(
  tx: LocalContext,
  { id, card, accountId }: SavedMethodRow,
  who: Pick<AuditEntry, 'personId' | 'address'>,
): Promise<void> {
  await tx.db
    .update(savedMethods)
    .set({ ...ERASED, removedAt: tx.clock.now() })
    .where(eq(savedMethods.id, id));
  const before = { kind: card ? 'card' : 'mobile_money' };
  await recordAudit(tx, { action: 'saved_method.removed', subjectId: id, ...who, before });
  await publishChange(tx, 'giving', accountId);
}

/** A removed card keeps its label for the payments that it made, until its account is closed. */
export async function eraseCardLabels(db: Db, accountId: string): Promise<void> {
  await db.update(savedMethods).set({ label: null }).where(eq(savedMethods.accountId, accountId));
}

export async function describeMethods(
  ctx: LocalContext,
  accountId: string,
): Promise<SavedMethod[]> {
  return (await methodsOf(ctx.db, accountId)).flatMap(
    ({ id: _id, card, wallet }): SavedMethod[] => {
      if (!card) return wallet ? [{ _id, kind: 'mobile_money', ...wallet }] : [];
      const expiry = {
        exp_month: card.expMonth,
        exp_year: card.expYear,
        expired: isExpired(ctx, card),
      };
      return [{ _id, kind: 'card', label: cardLabel(card), ...expiry }];
    },
  );
}
