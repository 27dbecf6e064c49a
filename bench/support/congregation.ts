import { inTransaction, type LocalContext } from '#server/context.ts';
import { seedAccounts } from '#server/demo/seed-accounts.ts';
import { seedChurches } from '#server/demo/seed-churches.ts';
import type { SignedInCaller } from '#server/http/route.ts';
import { shipReferenceData } from '#server/modules.ts';
import { addAccount } from '#server/modules/accounts/account-store.ts';
import { callerOnBehalf } from '#server/modules/auth/act-for.ts';
import { describePayableChurch } from '#server/modules/giving/describe-payable-church.ts';
import { addPerson } from '#server/modules/people/people.ts';

export interface Assembly {
  churchId: string;
  subaccount: string;
  typeIds: string[];
}

/** The demo's tree of churches and its staff. Gives the assemblies that take gifts. */
export function seedDenomination(ctx: LocalContext): Promise<Assembly[]> {
  return inTransaction(ctx, async (tx) => {
    await shipReferenceData(tx);
    const assemblies: Assembly[] = [];
    for (const { church } of await seedChurches(tx)) {
      const { offering_types: types } = await describePayableChurch(tx, church.id, 'en');
      const typeIds = types.map(({ _id }) => _id).sort();
      assemblies.push({ churchId: church.id, subaccount: church.subaccountCode ?? '', typeIds });
    }
    await seedAccounts(tx);
    return assemblies;
  });
}

/** An MTN number, or a Telecel one, whose network asks for a code. None has an ending that the sandbox treats apart. */
export function walletNumber(serial: number, asksForCode = false): string {
  return `${asksForCode ? '020' : '024'}${String(serial).padStart(6, '0')}5`;
}

export async function addMember(
  ctx: LocalContext,
  serial: number,
  churchId: string,
): Promise<SignedInCaller> {
  const { id } = await addAccount(ctx, {
    personId: await addPerson(ctx, { kind: 'member', name: `Member ${serial}` }),
    kind: 'member',
    status: 'active',
    email: `member.${serial}@example.org`,
    emailConfirmed: true,
    language: 'en',
    churchId,
  });
  const address = `198.51.100.${serial % 250}`;
  const caller = await callerOnBehalf(ctx, id, { address, language: 'en' });
  if (!caller) throw new Error('A new member is not active');
  return caller;
}
