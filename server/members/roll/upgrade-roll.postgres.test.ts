import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { inspectBackup, loadRows } from '#server/backup/restore-backup.ts';
import { visibleTo } from '#server/giving/core/gift-visibility.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { migrate } from '#server/platform/db/migrate.ts';
import { recordedReleases } from '#server/testing/releases.ts';
import { openEmptyDatabase } from '#server/testing/test-database.ts';

const member = (number) =>
  `(select person_id from roll_entries r join churches c on c.id = church_id where code = 'GRACE' and member_number = '${number}')`;
const guestGift = (place) => `(select g.id from gifts g join churches c on c.id = g.church_id
  join ledger_entries e on e.subject_id = g.id and e.kind = 'gift' join people p on p.id = e.person_id
  where code = 'GRACE' and p.kind = 'guest' and g.sheet_id is null and not anonymous order by g.id offset ${place} limit 1)`;
const handGift = (place, to) => [
  `update people set merged_into_id = ${to} where id = (select person_id from gifts where id = ${guestGift(place)})`,
  `update gifts set person_id = ${to} where id = ${guestGift(place)}`,
];

/** What 0.1.0 wrote when staff attached a gift, a member claimed one, and staff merged 105 into 106. */
const DONE_THEN = [
  ...handGift(0, member(103)),
  `update payments set person_id = ${member(103)} where id = ${guestGift(0)}`,
  ...handGift(1, member(101)),
  `update gifts set person_id = ${member(106)} where person_id = ${member(105)}`,
  `update payments set person_id = ${member(106)} where person_id = ${member(105)}`,
  `update people set merged_into_id = ${member(106)} where id = ${member(105)}`,
  `insert into merged_entries (id, entry_id, church_id, name, member_number, household, merged_at)
   select id, (select id from roll_entries where person_id = ${member(106)}), church_id, name, member_number, household, now()
   from roll_entries where person_id = ${member(105)}`,
  `delete from roll_entries where person_id = ${member(105)}`,
];

test('a database of 0.1.0 keeps each gift’s member, each account’s gifts, each household and each transfer', async () => {
  const database = await openEmptyDatabase();
  onTestFinished(() => database.close());
  const { db } = database;
  const rows = async (query) => (await db.execute(sql.raw(query))).rows;
  const { backup } = recordedReleases()[0];
  await migrate(database, await inspectBackup(backup));
  await db.transaction((tx) => loadRows(tx, backup));
  for (const step of DONE_THEN) await rows(step);
  const [{ attached, claimed }] = await rows(
    `select ${guestGift(0)} as attached, ${guestGift(1)} as claimed`,
  );

  const credits = await rows(`select g.id, r.id as entry_id from gifts g left join roll_entries r
    on r.person_id = g.person_id and r.church_id = g.church_id and not g.anonymous order by g.id`);
  // A guest's anonymous gift under a member's number was shown to that member, and no longer is.
  const sights = await rows(`select a.person_id, array_agg(g.id order by g.id) as ids
    from accounts a join gifts g using (person_id)
    where g.account_id is not null or (g.received_at is not null and not g.anonymous) group by 1`);
  const households = await rows(`select min(household) as name, array_agg(id order by id) as ids
    from roll_entries where household is not null group by church_id, household_key order by 2`);
  const moves = `select array_agg(id order by id) as ids from roll_entries group by`;
  const transfers = await rows(`${moves} person_id having count(*) > 1 order by 1`);
  for (const found of [credits.filter(({ entry_id }) => entry_id), sights, households, transfers])
    expect(found).not.toEqual([]);

  await migrate(database);

  expect(await rows('select id, entry_id from gifts order by id')).toEqual(credits);
  for (const { person_id, ids } of sights) {
    const seen = await db
      .select({ id: gifts.id })
      .from(gifts)
      .where(visibleTo(person_id))
      .orderBy(gifts.id);
    expect(seen.map(({ id }) => id)).toEqual(ids);
  }
  expect(
    await rows(`select h.name, array_agg(r.id order by r.id) as ids
      from households h join roll_entries r on r.household_id = h.id group by h.id order by 2`),
  ).toEqual(households);
  expect(await rows(`${moves} lineage_id having count(*) > 1 order by 1`)).toEqual(transfers);
  expect(
    await rows(`select credited_by, owner_id is not null as owned, kind from gifts g join people p on p.id = person_id
      where g.id in ('${String(attached)}', '${String(claimed)}') order by g.id`),
  ).toEqual([
    { credited_by: 'staff', owned: false, kind: 'guest' },
    { credited_by: 'account', owned: true, kind: 'member' },
  ]);
});
