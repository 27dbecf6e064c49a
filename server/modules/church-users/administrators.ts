import { and, eq, inArray } from 'drizzle-orm';
import type { Db } from '../../db/database.ts';
import { equals } from '../../lists/filters.ts';
import { accounts, type Account } from '../accounts/tables.ts';
import { people } from '../people/tables.ts';
import { CHURCH_ADMINISTRATOR } from '../permissions/ship-roles.ts';
import { accountRoles } from '../permissions/tables.ts';

export type Administrator = Pick<Account, 'id' | 'status' | 'email' | 'phone' | 'language'> & {
  churchId: string | null;
  name: string | null;
};

/** The active and the invited administrators of one church, or of all. */
export function administratorsOf(db: Db, churchId?: string): Promise<Administrator[]> {
  const { id, status, email, phone, language } = accounts;
  return db
    .select({
      id,
      status,
      email,
      phone,
      language,
      churchId: accountRoles.churchId,
      name: people.name,
    })
    .from(accountRoles)
    .innerJoin(accounts, eq(accounts.id, accountRoles.accountId))
    .innerJoin(people, eq(people.id, accounts.personId))
    .where(
      and(
        equals(accountRoles.churchId, churchId),
        eq(accountRoles.roleKey, CHURCH_ADMINISTRATOR),
        inArray(status, ['active', 'pending_confirmation']),
      ),
    );
}

export function anyActive(administrators: Administrator[]): boolean {
  return administrators.some(({ status }) => status === 'active');
}
