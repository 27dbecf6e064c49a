import { sql, type SQL } from 'drizzle-orm';
import type { Audience, Reach } from '#common/api/broadcasts.ts';
import { ApiError } from '../../api-error.ts';
import { onlyRow, queryRows, type Db } from '../../db/database.ts';
import { getChurch, subtreeOf } from '../churches/find-church.ts';
import { peopleOf, roleHoldersOf } from '../groups/find-people.ts';
import { getGroup } from '../groups/list-groups.ts';
import { translatorFor } from '../messages/translate.ts';

export interface FoundAudience {
  name: string;
  churchId?: string;
  /** A query for `id` and `phone`. Someone who is none of our people has no id. */
  numbers: SQL;
}

/** The number of a person `p` with an account `a`: the one that they confirmed, else their roll's. */
export const NUMBER = sql`case when a.status = 'active' and a.phone_confirmed then a.phone else p.phone end`;

/** Takes a subquery of people's ids. */
export function numbersOfPeople(ids: SQL): SQL {
  return sql`select p.id, ${NUMBER} as phone from people p left join accounts a on a.person_id = p.id where p.id in ${ids}`;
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

/** A row for each number, and one with no number for all who have none. */
function numbersOf({ numbers }: FoundAudience): SQL {
  return sql`
    select phone, min(id::text)::uuid as person_id, count(*) as people,
      bool_or(id is not null and id in (select person_id from sms_opt_outs where person_id is not null))
        or phone in (select phone from sms_opt_outs) as opted_out
    from (${numbers}) as everyone
    group by phone`;
}

const REACH = sql`
  select count(phone) filter (where not opted_out) as recipients,
    count(phone) filter (where opted_out) as opted_out,
    coalesce(sum(people) filter (where phone is null), 0)::bigint as without_number
  from numbers`;

export async function countAudience(db: Db, audience: FoundAudience): Promise<Reach> {
  return onlyRow(
    await queryRows<Reach>(db, sql`with numbers as (${numbersOf(audience)}) ${REACH}`),
  );
}

/** Writes down who is to get a message. The rows never leave the database, however many they are. */
export async function fixRecipients(
  db: Db,
  broadcastId: string,
  audience: FoundAudience,
): Promise<Reach> {
  return onlyRow(
    await queryRows<Reach>(
      db,
      sql`with numbers as (${numbersOf(audience)}), written as (
        insert into broadcast_recipients (id, broadcast_id, person_id, phone, status)
        select gen_random_uuid(), ${broadcastId}::uuid, person_id, phone,
          case when opted_out then 'opted_out' else 'queued' end
        from numbers where phone is not null
      ) ${REACH}`,
    ),
  );
}
