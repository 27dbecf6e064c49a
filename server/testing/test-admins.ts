import { startSession } from '#server/identity/auth/sessions.ts';
import { addAccount, findOwner } from '#server/identity/core/account-store.ts';
import { writeRights } from '#server/identity/core/change-rights.ts';
import { addPerson } from '#server/members/core/people.ts';
import { test as base, urn } from './test-accounts.ts';

/** Special allows for all of a kind, from grants such as `User:CanView`. */
export const allowing = (...grants) =>
  grants.map((grant) => urn(grant.split(':')[0], '*', grant.split(':')[1]));

const sessionOf = async ({ ctx }, users, account) =>
  users.sessionOf(await startSession(ctx, account, { address: '127.0.0.1', language: 'en' }));

/** A session of a new admin with these rights. */
export async function addAdmin(app, users, name, rights) {
  const { ctx } = app;
  const account = await addAccount(ctx, {
    personId: await addPerson(ctx, { kind: 'member', name }),
    kind: 'admin',
    status: 'active',
    email: `${name}@example.org`,
    emailConfirmed: true,
    passwordHash: 'none',
    language: 'en',
  });
  await writeRights(ctx.db, account, {
    ...rights,
    roles: (rights.roles ?? []).map((key) => ({ key })),
  });
  return sessionOf(app, users, account);
}

/** Adds `as`: a session without a password's cost, for a demo login or for a new admin with these rights. */
export const test = base.extend({
  as: ({ app, users }, use) =>
    use(async (name, rights?) => {
      if (rights) return addAdmin(app, users, name, rights);
      const contact = { channel: 'email', recipient: `${name}@example.org` };
      return sessionOf(app, users, await findOwner(app.ctx.db, contact));
    }),
});
