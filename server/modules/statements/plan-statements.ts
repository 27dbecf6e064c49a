import { and, eq, sql } from 'drizzle-orm';
import type { CallOutput } from '#common/api/call.ts';
import { previewStatements, type StatementTerms } from '#common/api/statements.ts';
import { foldName } from '#common/fold-name.ts';
import { groupBy } from '#common/group-by.ts';
import type { Language } from '#common/languages.ts';
import { sum } from '#common/money/split.ts';
import type { LocalContext } from '../../context.ts';
import { inBatches } from '../../db/batches.ts';
import { onlyRow, queryRows, type Db } from '../../db/database.ts';
import { refuseBackwards } from '../../lists/filters.ts';
import { refuseUnsendable } from '../accounts/contact.ts';
import type { Reach } from '../churches/reach.ts';
import { HOUSEHOLD_NAME } from '../people/household-store.ts';
import { rollEntries } from '../people/tables.ts';
import { inGroupOf } from '../roll/list-roll.ts';
import { statedGifts, type Order } from './gather-statements.ts';
import type { StatementItem } from './tables.ts';

export type Planned = Pick<
  StatementItem,
  'name' | 'entryIds' | 'email' | 'language' | 'totalMinor'
>;

type Addressable = {
  id: string;
  name: string;
  household: string | null;
  household_id: string | null;
  born_on: string | null;
  is_active: boolean;
  /** Where they went, if they have been transferred. */
  gone_to: string | null;
  email: string | null;
  language: Language | null;
  given_minor: number | null;
};

/** An account's own address comes before the roll's, and so does its wish for no mail. */
const ADDRESS = sql`case
  when ${rollEntries.status} = 'deceased' or not a.notices_by_email then null
  when a.email_confirmed then a.email else ${rollEntries.email} end`;

function readAddressable(
  db: Db,
  { reach, from, to }: Order,
  groupId: string | undefined,
): Promise<Addressable[]> {
  const churchId = reach.church.id;
  return queryRows<Addressable>(
    db,
    sql`with given as materialized (
          select gifts.entry_id, sum(l.amount_minor - l.refunded_minor)::bigint as given_minor
          from gifts join gift_lines l on l.gift_id = gifts.id
          where ${statedGifts(reach)} and gifts.status in ('success', 'refunded') and gifts.gift_day between ${from} and ${to}
          group by 1)
        select roll_entries.id, name, ${HOUSEHOLD_NAME} as household, household_id, born_on, roll_entries.status = 'active' as is_active,
               case when roll_entries.status = 'transferred' then coalesce(transferred_to_id::text, 'elsewhere') end as gone_to,
               ${ADDRESS} as email, a.language, given_minor
        from roll_entries
        left join given on given.entry_id = roll_entries.id
        left join accounts a on a.person_id = roll_entries.person_id and a.status = 'active'
        where ${and(eq(rollEntries.churchId, churchId), inGroupOf(churchId, groupId))}
        order by roll_entries.search_name, roll_entries.id`,
  );
}

/** A household's statement goes to its eldest member with an address, and to one who gave before one who did not. */
function chooseReader(members: Addressable[]): Addressable | undefined {
  const rank = ({ given_minor: given, born_on: born }: Addressable): string =>
    `${given ? 0 : 1}${born === null || born.startsWith('-') ? '2000' : born}`;
  return members
    .filter(({ email }) => email !== null)
    .sort((a, b) => rank(a).localeCompare(rank(b)))[0];
}

/** Who gets a statement, in the order of their names. */
export async function planStatements(
  { db, config }: LocalContext,
  reach: Reach,
  terms: StatementTerms,
): Promise<Planned[]> {
  refuseBackwards(terms);
  const mailing = terms.delivery === 'email';
  if (mailing) refuseUnsendable(config, 'email', 'delivery');
  const all = await readAddressable(db, { reach, ...terms }, terms.group_id);
  const stated = all.filter((each) => each.is_active || each.given_minor);
  const byHousehold = terms.by === 'household';
  // Someone who has moved away must not be sent what those who stayed have given.
  const units = groupBy(stated, ({ id, household_id: key, gone_to: goneTo }) =>
    byHousehold && key ? JSON.stringify([key, goneTo]) : id,
  );
  const planned: (Planned & { key: string })[] = [];
  for await (const batch of inBatches([...units.values()])) {
    for (const members of batch) {
      const totalMinor = sum(members.map((each) => each.given_minor ?? 0));
      if (totalMinor === 0 && !terms.include_empty) continue;
      const first = onlyRow(members);
      const name = members.length > 1 ? (first.household ?? first.name) : first.name;
      const { email = null, language = null } = (mailing ? chooseReader(members) : undefined) ?? {};
      planned.push({
        name,
        key: foldName(name),
        entryIds: members.map(({ id }) => id),
        email,
        language,
        totalMinor,
      });
    }
  }
  return planned.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
}

export function tallyOf(
  planned: Planned[],
  { church }: Reach,
): CallOutput<typeof previewStatements> {
  return {
    statement_count: planned.length,
    mail_count: planned.filter(({ email }) => email !== null).length,
    total_minor: sum(planned.map(({ totalMinor }) => totalMinor)),
    currency: church.currency,
  };
}
