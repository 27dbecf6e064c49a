import { addChurch, type NewChurch } from '#server/churches/core/add-church.ts';
import { addOfferingType } from '#server/churches/core/offering-type-store.ts';
import { writeSetups } from '#server/churches/core/setup-store.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { addPerson, addToRoll } from '#server/members/core/people.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { allRegions } from '#server/platform/places/places.ts';
import {
  AREAS,
  FAMILY_NAMES,
  GIVEN_NAMES,
  HEADQUARTERS,
  OFFERING_TYPES,
  samplePayoutAccount,
} from './denomination.ts';
import { storeSampleLogo } from './sample-logo.ts';

const MEMBERS_PER_WEEKLY_GIFT = 4;
const FIRST_MEMBER_NUMBER = 101;

interface SampleMember {
  memberNumber: string;
  phone: string;
}

export interface SeededAssembly {
  church: Church;
  giftsPerSunday: number;
  members: SampleMember[];
}

function approved(code: string, timeZone = 'Africa/Accra'): Omit<NewChurch, 'name' | 'level'> {
  const subaccountCode = `ACCT_demo${code.toLowerCase()}`;
  return { code, status: 'approved', subaccountCode, currency: 'GHS', timeZone };
}

async function seedRoll(
  tx: LocalContext,
  church: Church,
  size: number,
  offset: number,
): Promise<SampleMember[]> {
  const members: SampleMember[] = [];
  for (let index = 0; index < size; index += 1) {
    const serial = offset + index;
    const name = `${GIVEN_NAMES[serial % GIVEN_NAMES.length]} ${FAMILY_NAMES[serial % FAMILY_NAMES.length]}`;
    const phone = `+233${serial % 4 === 3 ? '20' : '24'}000${2000 + serial}`;
    const memberNumber = String(FIRST_MEMBER_NUMBER + index);
    await addToRoll(
      tx,
      church.id,
      await addPerson(tx, { kind: 'member', name, phone }),
      memberNumber,
    );
    members.push({ memberNumber, phone });
  }
  return members;
}

/** The tree, its offering types and a small roll. Gives the assemblies that can receive gifts. */
export async function seedChurches(tx: LocalContext): Promise<SeededAssembly[]> {
  const regions = await allRegions(tx.db);
  const seeded: SeededAssembly[] = [];
  const hq = await addChurch(tx, null, {
    ...approved(HEADQUARTERS.code),
    ...HEADQUARTERS,
    level: 'hq',
  });
  for (const { code, name, region, timeZone, districts } of AREAS) {
    const regionId = regions.find((each) => each.name === region)?._id;
    const area = await addChurch(tx, hq, {
      ...approved(code, timeZone),
      name,
      regionId,
      level: 'area',
    });
    for (const { assemblies, ...named } of districts) {
      const details = { ...approved(named.code, timeZone), ...named };
      const district = await addChurch(tx, area, { ...details, level: 'district' });
      for (const { giftsPerSunday, setup, ...assembly } of assemblies) {
        const church = await addChurch(tx, district, {
          ...approved(assembly.code, timeZone),
          ...assembly,
          address: '1 Sample Road',
          logoId: assembly.code === 'GRACE' ? await storeSampleLogo(tx) : null,
          email: `office.${assembly.code.toLowerCase()}@example.org`,
          payoutAccount: samplePayoutAccount(assembly.name),
          ...(giftsPerSunday === undefined && {
            status: 'unclaimed',
            subaccountCode: null,
            payoutAccount: null,
          }),
          level: 'assembly',
        });
        if (setup) await writeSetups(tx.db, [{ ...setup, churchId: church.id }]);
        if (giftsPerSunday === undefined) continue;
        const size = 1 + Math.ceil(giftsPerSunday * MEMBERS_PER_WEEKLY_GIFT);
        const members = await seedRoll(
          tx,
          church,
          size,
          seeded.flatMap((each) => each.members).length,
        );
        seeded.push({ church, giftsPerSunday, members });
      }
    }
  }
  for (const { names, only } of OFFERING_TYPES) {
    const owners = seeded
      .filter(({ church }) => church.code === only)
      .map(({ church }) => church.id);
    await addOfferingType(tx, names, owners, { ownerId: owners[0], isTithe: names.en === 'Tithe' });
  }
  return seeded;
}
