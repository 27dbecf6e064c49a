import { sql, type SQL } from 'drizzle-orm';
import type { Audience, Reach } from '#common/messaging/api/broadcasts.ts';
import { getChurch, subtreeOf } from '#server/churches/core/find-church.ts';
import { personHasDied } from '#server/members/core/may-contact.ts';
import { peopleOf, roleHoldersOf } from '#server/members/groups/find-people.ts';
import { getGroup } from '#server/members/groups/list-groups.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import { onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { canText, SURELY_TEXTABLE } from '#server/platform/read-contact.ts';

export interface FoundAudience {
  name: string;
  churchId?: string;
  /**
   * A query for `id`, then `proved_phone`, `phone` and `other_phone` in the order in which they are
   * preferred. Someone who is none of our people has no id.
   */
  numbers: SQL;
}

/** The number that an account `a` has confirmed, which an SMS is known to reach. */
export const PROVED_PHONE = sql`case when a.status = 'active' and a.phone_confirmed then a.phone end`;

/** Takes a subquery of people's ids. Those who have died are left out, and so never counted. */
export function numbersOfPeople(ids: SQL): SQL {
  return sql`select p.id, ${PROVED_PHONE} as proved_phone, p.phone,
      case when p.phone is null or p.phone !~ ${SURELY_TEXTABLE} then
        (select min(r.other_phone) from roll_entries r where r.person_id = p.id and r.transferred_to_id is null)
      end as other_phone
    from people p left join accounts a on a.person_id = p.id
    where p.id in ${ids} and not ${personHasDied(sql`p.id`)}`;
}

function needed<Value>(value: Value | undefined, field: string): Value {
  if (value !== undefined) return value;
  throw new ApiError('invalid_request', {
    details: [{ field, message: 'Is needed for this audience' }],
  });
}

export async function findAudience(db: Db, chosen: Audience): Promise<FoundAudience> {
  if (chosen.audience === 'group') {
    const { _id, name } = await getGroup(db, needed(chosen.group_id, 'group_id'), 'group_id');
    return {
      name,
      numbers: numbersOfPeople(sql`(select person_id from group_members where group_id = ${_id})`),
    };
  }
  const at = chosen.staff_only ? roleHoldersOf : peopleOf;
  if (chosen.audience === 'church') {
    const { id, name } = await getChurch(db, needed(chosen.church_id, 'church_id'));
    return { name, churchId: id, numbers: numbersOfPeople(at(subtreeOf(id))) };
  }
  const level = needed(chosen.level, 'level');
  return {
    name: translatorFor('en')(`staff.level.${level}`),
    numbers: numbersOfPeople(at(sql`(select id from churches where level = ${level})`)),
  };
}

/** The audience's landlines and the like. Only the numbering plans can tell, and SQL has none. */
async function untextableIn(db: Db, { numbers }: FoundAudience): Promise<string[]> {
  const doubtful = await queryRows<{ number: string }>(
    db,
    sql`select distinct number from (${numbers}) as everyone, unnest(array[phone, other_phone]) as number
        where proved_phone is null and coalesce(phone, '') !~ ${SURELY_TEXTABLE} and number is not null`,
  );
  const untextable: string[] = [];
  for await (const batch of inBatches(doubtful))
    untextable.push(...batch.map(({ number }) => number).filter((number) => !canText(number)));
  return untextable;
}

/** A row for each number, and one with no number for all who have none that can be texted. */
async function numbersOf(db: Db, audience: FoundAudience): Promise<SQL> {
  const untextable = sql`(select jsonb_array_elements_text(${JSON.stringify(await untextableIn(db, audience))}::text::jsonb))`;
  return sql`
    select phone, min(id::text)::uuid as person_id, count(*) as people,
      case when count(*) > 1 then array_agg(id) filter (where phone is not null) end as shared_by,
      bool_or(id is not null and id in (select person_id from sms_opt_outs where person_id is not null))
        or phone in (select phone from sms_opt_outs) as opted_out
    from (
      select id, coalesce(proved_phone, case when phone not in ${untextable} then phone end,
        case when other_phone not in ${untextable} then other_phone end) as phone
      from (${audience.numbers}) as written) as everyone
    group by phone`;
}

const REACH = sql`
  select count(phone) filter (where not opted_out) as recipients,
    count(phone) filter (where opted_out) as opted_out,
    coalesce(sum(people) filter (where phone is null), 0)::bigint as without_number
  from numbers`;

export async function countAudience(db: Db, audience: FoundAudience): Promise<Reach> {
  return onlyRow(
    await queryRows<Reach>(db, sql`with numbers as (${await numbersOf(db, audience)}) ${REACH}`),
  );
}

/** Writes down who is to get a message. The rows never leave the database, however many they are. */
export async function insertRecipients(
  db: Db,
  broadcastId: string,
  audience: FoundAudience,
): Promise<Reach> {
  return onlyRow(
    await queryRows<Reach>(
      db,
      sql`with numbers as (${await numbersOf(db, audience)}), written as (
        insert into broadcast_recipients (id, broadcast_id, person_id, shared_by, phone, status)
        select gen_random_uuid(), ${broadcastId}::uuid, person_id, shared_by, phone,
          case when opted_out then 'opted_out' else 'queued' end
        from numbers where phone is not null
      ) ${REACH}`,
    ),
  );
}
