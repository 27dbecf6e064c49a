import { createHash } from 'node:crypto';
import { asc, eq } from 'drizzle-orm';
import type { Names } from '#common/languages.ts';
import { tieOf } from '#common/ussd.ts';
import type { LocalContext } from '../../context.ts';
import { lockKey, onlyRow, type Db } from '../../db/database.ts';
import { findRow, updateRow } from '../../db/one-row.ts';
import { statement } from '../../db/statement.ts';
import { announce } from '../../live/announce.ts';
import { churches, type Church } from '../churches/tables.ts';
import { offeringTypes } from '../offering-types/tables.ts';
import { accountsLinkedTo } from './gift-sight.ts';
import { barredGifts, giftLines, gifts, type BarredGift, type Gift } from './tables.ts';

export type NamedLine = typeof giftLines.$inferSelect & { names: Names };

export interface WholeGift {
  gift: Gift;
  church: Church;
  lines: NamedLine[];
}

/** The app's page for a gift. In a message to its giver, `ownerUrl` adds the secret that lets them act. */
export function giftPath(reference: string): string {
  return `/give/${reference}`;
}

export function tieOfGiftId(deviceGiftId: string): number {
  return tieOf(createHash('sha256').update(deviceGiftId).digest());
}

/** Makes the sends, cancels and dials of one gift take turns, before there is any row to lock. */
export function lockTie(tx: Db, tie: number): Promise<void> {
  return lockKey(tx, `gift:${tie}`);
}

export function findGift(db: Db, deviceGiftId: string): Promise<Gift | undefined> {
  return findRow(db, gifts, gifts.deviceGiftId, deviceGiftId);
}

export function findBarred(
  db: Db,
  by: 'deviceGiftId' | 'reference',
  value: string,
): Promise<BarredGift | undefined> {
  return findRow(db, barredGifts, barredGifts[by], value);
}

const readLines = statement(['id'], (db, { id }) =>
  db
    .select({ gift: gifts, church: churches, line: giftLines, names: offeringTypes.names })
    .from(gifts)
    .innerJoin(churches, eq(churches.id, gifts.churchId))
    .innerJoin(giftLines, eq(giftLines.giftId, gifts.id))
    .innerJoin(offeringTypes, eq(offeringTypes.id, giftLines.offeringTypeId))
    .where(eq(gifts.id, id))
    .orderBy(asc(giftLines.position)),
);

export async function getWholeGift(db: Db, id: string): Promise<WholeGift> {
  const rows = await readLines(db, { id });
  const { gift, church } = onlyRow(rows);
  return { gift, church, lines: rows.map(({ line, names }) => ({ ...line, names })) };
}

export function updateGift(
  { db, clock }: LocalContext,
  id: string,
  changes: Partial<Gift>,
): Promise<Gift> {
  return updateRow(db, gifts, gifts.id, id, { ...changes, changedAt: clock.now() });
}

/** Tells the open apps of whoever made it, and of the member who is credited with it. */
export async function announceGift(
  tx: LocalContext,
  { ownerId, entryId, creditedBy }: Gift,
): Promise<void> {
  const linked =
    entryId === null || creditedBy === 'account' ? [] : await accountsLinkedTo(tx, [entryId]);
  for (const id of new Set([ownerId, ...linked.map((account) => account.id)]))
    if (id !== null) await announce(tx, 'giving', id);
}
