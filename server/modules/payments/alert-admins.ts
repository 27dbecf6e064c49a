import { and, eq } from 'drizzle-orm';
import { abilityFrom, rulesFor } from '#common/access/ability.ts';
import type { LocalContext } from '../../context.ts';
import type { StaffNotice } from '../accounts/account-messages.ts';
import { accounts } from '../accounts/tables.ts';
import { alertStaff, type Notice } from '../notifications/notify.ts';
import { readRights } from '../permissions/read-rights.ts';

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
