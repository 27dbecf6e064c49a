import { and, eq } from 'drizzle-orm';
import { ApiError } from '#server/platform/api-error.ts';
import { excludedColumns } from '#server/platform/db/batches.ts';
import type { Db } from '#server/platform/db/database.ts';
import { churchRunItems, churchSetups, type Setup } from './tables/churches.ts';

export const NO_ADMINISTRATOR = { adminName: null, adminEmail: null, adminPhone: null };
export const NO_SETUP: Setup = {
  bank: null,
  accountNumber: null,
  adminLanguage: null,
  ...NO_ADMINISTRATOR,
};

export function setupIn({
  bank,
  accountNumber,
  adminName,
  adminEmail,
  adminPhone,
  adminLanguage,
}: Setup): Setup {
  return { bank, accountNumber, adminName, adminEmail, adminPhone, adminLanguage };
}

export async function readSetup(
  db: Db,
  churchId: string,
): Promise<Setup & { subaccountAskedAt: Date | null }> {
  const [setup] = await db.select().from(churchSetups).where(eq(churchSetups.churchId, churchId));
  return setup ?? { ...NO_SETUP, subaccountAskedAt: null };
}

export async function writeSetups(db: Db, setups: (Setup & { churchId: string })[]): Promise<void> {
  if (setups.length === 0) return;
  await db
    .insert(churchSetups)
    .values(setups)
    .onConflictDoUpdate({
      target: churchSetups.churchId,
      set: excludedColumns(Object.keys(NO_SETUP)),
    });
}

/** For the audit trail, which holds no person and no whole account number. */
export function maskSetup({ bank, accountNumber, adminName }: Setup): object {
  return {
    payout_account: accountNumber && { bank_code: bank, last_digits: accountNumber.slice(-4) },
    administrator_named: adminName !== null,
  };
}

/** Refuses a change while a run has the church, so that what was approved is what is carried out. */
export async function assertNotInRun(db: Db, churchId: string): Promise<void> {
  const waiting = and(eq(churchRunItems.subjectId, churchId), eq(churchRunItems.status, 'pending'));
  if ((await db.$count(churchRunItems, waiting)) > 0) throw new ApiError('approval_in_progress');
}
