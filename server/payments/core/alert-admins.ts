import { and, eq } from 'drizzle-orm';
import { abilityFrom, rulesFor } from '#common/identity/access/ability.ts';
import type { StaffNotice } from '#server/identity/core/account-messages.ts';
import { alertStaff, type Notice } from '#server/identity/core/notify.ts';
import { readRights } from '#server/identity/core/read-rights.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import type { LocalContext } from '#server/platform/context.ts';

/** Tells every admin who watches over the money. */
export async function alertAdmins(
  tx: LocalContext,
  kind: StaffNotice,
  notice: Notice = {},
): Promise<void> {
  const admins = await tx.db
    .select()
    .from(accounts)
    .where(and(eq(accounts.kind, 'admin'), eq(accounts.status, 'active')));
  for (const admin of admins) {
    if (abilityFrom(rulesFor(await readRights(tx.db, admin))).can('Settlement:CanView'))
      await alertStaff(tx, admin, kind, { link: '/admin', ...notice });
  }
}
