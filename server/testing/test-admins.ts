import { addAccount, findOwner } from '../modules/accounts/account-store.ts';
import { startSession } from '../modules/auth/sessions.ts';
import { addPerson } from '../modules/people/people.ts';
import { writeRights } from '../modules/permissions/write-rights.ts';
import { test as base, urn } from './test-accounts.ts';

/** Special allows for all of a kind, from grants such as `User:CanView`. */
export const allowing = (...grants) =>
  grants.map((grant) => urn(grant.split(':')[0], '*', grant.split(':')[1]));

/** Adds `as`: a session without a password's cost, for a demo login or for a new admin with these rights. */
export const test = base.extend({
  as: ({ app, users }, use) =>
    use(async (name, rights?) => {
      const { ctx } = app;
      const email = `${name}@example.org`;
      let account = await findOwner(ctx.db, { channel: 'email', recipient: email });
      if (rights) {
        const personId = await addPerson(ctx, { kind: 'member', name });
        account = await addAccount(ctx, {
          personId,
          kind: 'admin',
          status: 'active',
          email,
          emailConfirmed: true,
          passwordHash: 'none',
          language: 'en',
        });
        await writeRights(ctx.db, account, {
          ...rights,
          roles: (rights.roles ?? []).map((key) => ({ key })),
        });
      }
      return users.sessionOf(
        await startSession(ctx, account, { address: '127.0.0.1', language: 'en' }),
      );
    }),
});
