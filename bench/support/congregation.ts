import { seedReferenceData } from '#server/app.ts';
import { seedAccounts } from '#server/demo/seed-accounts.ts';
import { seedChurches } from '#server/demo/seed-churches.ts';
import { describePayableChurch } from '#server/giving/give/describe-payable-church.ts';
import { callerOnBehalf } from '#server/identity/auth/sessions.ts';
import { addAccount } from '#server/identity/core/account-store.ts';
import { addPerson } from '#server/members/core/people.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';

export interface Assembly {
  churchId: string;
  subaccount: string;
  typeIds: string[];
  /** What a giver needs for the USSD menu. */
  number: number;
  firstTypeName: string;
}

/** The demo's tree of churches and its staff. Gives the assemblies that take gifts. */
export function seedDenomination(ctx: LocalContext): Promise<Assembly[]> {
  return inTransaction(ctx, async (tx) => {
    await seedReferenceData(tx);
    const assemblies: Assembly[] = [];
    for (const { church } of await seedChurches(tx)) {
      const { offering_types: types } = await describePayableChurch(tx, church.id, 'en');
      const typeIds = types.map(({ _id }) => _id).sort();
      assemblies.push({
        churchId: church.id,
        subaccount: church.subaccountCode ?? '',
        typeIds,
        number: church.number,
        firstTypeName: types.find(({ _id }) => _id === typeIds[0])?.name ?? '',
      });
    }
    await seedAccounts(tx);
    return assemblies;
  });
}

/** An MTN number, or a Telecel one, whose network asks for a code. None has an ending that the sandbox treats apart. */
export function walletNumber(serial: number, asksForCode = false): string {
  return `${asksForCode ? '020' : '024'}${String(serial).padStart(6, '0')}5`;
}

export const memberEmail = (serial: number): string => `member.${serial}@example.org`;

export async function addMember(
  ctx: LocalContext,
  serial: number,
  churchId: string,
): Promise<SignedInCaller> {
  const { id } = await addAccount(ctx, {
    personId: await addPerson(ctx, { kind: 'member', name: `Member ${serial}` }),
    kind: 'member',
    status: 'active',
    email: memberEmail(serial),
    emailConfirmed: true,
    language: 'en',
    churchId,
  });
  const address = `198.51.100.${serial % 250}`;
  const caller = await callerOnBehalf(ctx, id, { address, language: 'en' });
  if (!caller) throw new Error('A new member is not active');
  return caller;
}
