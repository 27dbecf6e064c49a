import { and, eq, isNull } from 'drizzle-orm';
import { people } from '#server/members/core/tables/people.ts';
import type { Db } from '#server/platform/db/database.ts';
import { equals } from '#server/platform/lists/filters.ts';
import { CHURCH_ADMINISTRATOR } from '../core/seed-roles.ts';
import { accounts, invitations, type Account } from '../core/tables/accounts.ts';
import { accountRoles } from '../core/tables/permissions.ts';

export type Administrator = Pick<Account, 'id' | 'email' | 'phone' | 'language'> & {
  status: 'active' | 'invited';
  churchId: string | null;
  name: string | null;
};

/** The active and the invited administrators of one church, or of all. */
export async function administratorsOf(db: Db, churchId?: string): Promise<Administrator[]> {
  const { id, email, phone, language } = accounts;
  const active = await db
    .select({ id, email, phone, language, churchId: accountRoles.churchId, name: people.name })
    .from(accountRoles)
    .innerJoin(accounts, eq(accounts.id, accountRoles.accountId))
    .innerJoin(people, eq(people.id, accounts.personId))
    .where(
      and(
        equals(accountRoles.churchId, churchId),
        eq(accountRoles.roleKey, CHURCH_ADMINISTRATOR),
        eq(accounts.status, 'active'),
      ),
    );
  const invited = await db
    .select()
    .from(invitations)
    .where(
      and(
        equals(invitations.churchId, churchId),
        eq(invitations.role, CHURCH_ADMINISTRATOR),
        isNull(invitations.declinedAt),
      ),
    );
  return [
    ...active.map((each) => ({ ...each, status: 'active' as const })),
    ...invited.map((each) => ({
      id: each.accountId,
      status: 'invited' as const,
      email: each.channel === 'email' ? each.recipient : null,
      phone: each.channel === 'sms' ? each.recipient : null,
      language: each.language,
      churchId: each.churchId,
      name: each.name,
    })),
  ];
}

export function anyActive(administrators: Administrator[]): boolean {
  return administrators.some(({ status }) => status === 'active');
}
