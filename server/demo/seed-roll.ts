import { and, eq, inArray } from 'drizzle-orm';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { readImport } from '#server/imports/uploads/check-import.ts';
import { importDirectly } from '#server/imports/uploads/manage-uploads.ts';
import { startHousehold } from '#server/members/core/household-store.ts';
import { rollEntries } from '#server/members/core/tables/people.ts';
import { answerQuestions } from '#server/members/roll/answer-wallets.ts';
import { changeHousehold } from '#server/members/roll/edit-households.ts';
import { addMember } from '#server/members/roll/edit-members.ts';
import { editableHousehold, readHousehold } from '#server/members/roll/households.ts';
import { transferMember } from '#server/members/roll/transfer-members.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { callerFor } from './act-as.ts';
import type { Past } from './seed-plans.ts';

const KEPT_SINCE_DAYS = 390;

/** All invented. The first thirteen are on the roll already; 128 is 104 written down twice. */
const ROLL = `Member number;Name;Phone;Email;Sex;Birth date;Household;Groups;Status
101;Abena Mensah;;;F;14-02-1988;Mensah, Madina;Praise Team, Women’s Ministry;
102;Kwame Ɔsɛe;;;M;03-09-1981;Ɔsɛe, Adenta;Men’s Ministry;
103;Efua Boateng;;efua.boateng@example.org;F;22-06-1975;Boateng, Madina;Women’s Ministry;
104;Kofi Owusu;;;M;30-11-1969;Owusu, Ashongman;Men’s Ministry;
105;Akosua Tetteh;;akosua.tetteh@example.org;F;09-01-1993;Tetteh, Madina;Praise Team;
106;Yaw Agbeko;;yaw.agbeko@example.org;M;17-08;Agbeko, Oyarifa;Ushers;
107;Esi Asante;;esi.asante@example.org;F;25-12-1999;;Youth, Praise Team;
108;Selorm Mensah;;;M;05-05-1985;Mensah, Madina;Men’s Ministry;
109;Naa Ɔsɛe;;;F;19-03-1984;Ɔsɛe, Adenta;Women’s Ministry;
110;Kojo Boateng;;;M;11-10-1972;Boateng, Madina;Ushers;
111;Adwoa Owusu;;adwoa.owusu@example.org;F;02-04-1973;Owusu, Ashongman;Women’s Ministry;
112;Abena Tetteh;;;F;28-07-1958;Tetteh, Madina;;
113;Kwame Agbeko;;;M;13-01-2003;Agbeko, Oyarifa;Youth;
114;Nana Yaa Mensah;024 000 2514;;F;21-09-2011;Mensah, Madina;Youth;
115;Kwaku Ɔsɛe;024 000 2515;;M;08-12-2009;Ɔsɛe, Adenta;Youth;
116;Ekua Boateng;;;F;16-05-2005;Boateng, Madina;Youth, Praise Team;
117;Comfort Adjei;024 000 3002;;F;27-02-1977;Adjei, Madina;Women’s Ministry;
118;Emmanuel Adjei;024 000 2518;emmanuel.adjei@example.org;M;04-07-1974;Adjei, Madina;Men’s Ministry;
119;Isaac Nii Quaye;024 000 3003;;M;15-10-1990;;Ushers;
120;Gifty Amoah;020 000 2520;gifty.amoah@example.org;F;06-06-1996;;Praise Team;
121;Conceição Müller;+49 151 23456789;conceicao.mueller@example.org;F;23-04-1982;;;
122;Fuseini Alhassan;024 000 2522;;M;12-03;Alhassan, Madina;Ushers;
123;Memuna Alhassan;024 000 2522;;F;;Alhassan, Madina;Women’s Ministry;
124;Dzifa Kpodo;026 000 2524;dzifa.kpodo@example.org;F;18-11-2001;;Youth;
125;Ebo Sackey;024 000 2525;;M;29-08-1949;Sackey, Ashaley Botwe;;Inactive
126;Araba Sackey;024 000 2526;;F;20-01-1954;Sackey, Ashaley Botwe;Women’s Ministry;
127;Joseph Nkansah;;;M;10-02-1938;;;Deceased
128;Kofi A. Owusu;020 000 2003;kofi.owusu@example.org;M;30-11;;Ushers;
129;ሰላም ገብሩ;055 000 2529;;F;07-07-1991;;Praise Team;
130;Samuel Ankrah;024 000 2530;samuel.ankrah@example.org;M;26-09-1987;Ankrah, Adenta;Men’s Ministry;
131;Lydia Ankrah;024 000 2531;;F;01-12-1989;Ankrah, Adenta;Praise Team;
132;Mawuli Dogbe;027 000 2532;;M;24-05-1998;;Youth, Ushers;
133;Hannah Ofosu;024 000 2533;;F;31-03-1966;;Women’s Ministry;
134;Prince Baffour;054 000 2534;prince.baffour@example.org;M;14-08-1995;;;`;

/** The Mensahs, who hold the member's login, and the Ankrahs have chosen joint statements. */
const JOINT = ['101', '108', '130', '131'];
/** A second household of a name that the roll has already. */
const NAMESAKES = [
  { name: 'Yaa Mensah', born_on: '1979-10-06', sex: 'female', other_phone: '030 250 0135' },
  { name: 'Kwabena Mensah', born_on: '--04-19', sex: 'male' },
] as const;

async function seedHouseholds(
  ctx: LocalContext,
  churchId: string,
  caller: SignedInCaller,
): Promise<void> {
  const adults = await ctx.db
    .select()
    .from(rollEntries)
    .where(and(eq(rollEntries.churchId, churchId), inArray(rollEntries.memberNumber, JOINT)));
  for (const [id, own] of groupBy(adults, ({ householdId }) => householdId ?? '')) {
    const version = versionOf(editableHousehold(await readHousehold(ctx, id)));
    const members = own.map((entry) => ({ _id: entry.id, joint_statement: true }));
    await changeHousehold(ctx, id, { version, members }, caller);
  }
  const household_id = await startHousehold(ctx, churchId, 'Mensah, Madina');
  for (const member of NAMESAKES)
    await addMember(ctx, { ...member, church_id: churchId, household_id }, caller);
}

/** The other wallets that are on the roll are left to be asked about. */
async function rememberOneWallet(
  ctx: LocalContext,
  churchId: string,
  caller: SignedInCaller,
): Promise<void> {
  const answers = await ctx.db
    .select({ gift_id: gifts.id, member_id: rollEntries.id })
    .from(gifts)
    .innerJoin(
      rollEntries,
      and(eq(rollEntries.churchId, churchId), eq(rollEntries.phone, gifts.wallet)),
    )
    .where(and(eq(gifts.churchId, churchId), eq(rollEntries.memberNumber, '131')));
  await answerQuestions(
    ctx,
    { answers: answers.map((each) => ({ ...each, remember: true, with_earlier: true })) },
    caller,
  );
}

/** GRACE imports its roll, and its last member later moves to BETHEL. */
export async function seedRollDetails(past: Past): Promise<void> {
  const { ctx, today } = past;
  const resumeAt = ctx.clock.now();
  past.goTo(addMs(today, -KEPT_SINCE_DAYS * DAY_MS));
  const caller = await callerFor(ctx, 'grace');
  const { id: churchId } = await getChurch(ctx.db, 'GRACE');
  const file = { kind: 'members' as const, churchId, content: Buffer.from(ROLL), choices: {} };
  const upload = { ...file, id: ctx.ids.uuid(), name: 'roll.csv' };
  const { ready } = await importDirectly(ctx, upload, await readImport(ctx, file), caller);
  if (!ready) throw new Error("The demo's roll does not import");
  await seedHouseholds(ctx, churchId, caller);

  past.goTo(resumeAt);
  await rememberOneWallet(ctx, churchId, caller);
  const leaving = and(eq(rollEntries.churchId, churchId), eq(rollEntries.memberNumber, '134'));
  const { id } = onlyRow(await ctx.db.select().from(rollEntries).where(leaving));
  const to = await getChurch(ctx.db, 'BETHEL');
  await transferMember(ctx, id, { to_church_id: to.id, with_household: false }, caller);
}
