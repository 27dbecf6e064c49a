import type { Pool } from 'pg';
import { digest, newToken } from '#server/platform/tokens.ts';
import type { Headers } from './client.ts';

/** Marks the sessions that are made here. */
const ADDRESS = '192.0.2.255';
const LINES = 15;
const AT_HEADQUARTERS = 5;

export interface User {
  id: string;
  phone: string;
  churchId: string;
  level: 'assembly' | 'district' | 'area' | 'hq';
  token: string;
  headers: Headers;
}

/** By SQL, since hundreds of passwords would take long to check. An earlier run's sessions are ended. */
async function signInEach(pool: Pool, found: Omit<User, 'token' | 'headers'>[]): Promise<User[]> {
  const users = found.map((user) => {
    const token = newToken();
    return { ...user, token, headers: { authorization: `Bearer ${token}` } };
  });
  await pool.query(
    `with ended as (delete from sessions where address = $1 and account_id = any($2))
     insert into sessions (id, account_id, access_hash, access_expires_at, refresh_hash, keep_signed_in,
       address, created_at, last_seen_at, expires_at)
     select gen_random_uuid(), id, hash, now() + interval '12 hours', md5(hash), false, $1, now(), now(), now() + interval '12 hours'
     from unnest($2::uuid[], $3::text[]) as given (id, hash)`,
    [ADDRESS, users.map(({ id }) => id), users.map(({ token }) => digest(token))],
  );
  return users;
}

/** The earliest members, from as many assemblies as can be. No number ends as the sandbox's special ones do. */
export async function signInMembers(pool: Pool, count: number): Promise<User[]> {
  const { rows } = await pool.query<User>(
    `select id, phone, church_id as "churchId", 'assembly' as level
     from (select * from accounts where kind = 'member' and phone !~ '(\\d)\\1{3}$' order by id limit $1 * 20) early
     order by row_number() over (partition by church_id order by id), id limit $1`,
    [count],
  );
  return signInEach(pool, rows);
}

/** Fifty officers: one at each of 15 assemblies, at its district and at its area, and five at the headquarters. They are added on first use. */
export async function signInOfficers(pool: Pool): Promise<User[]> {
  const { rows } = await pool.query<User>(
    `with line as (
       select row_number() over (order by number) as n, * from churches where level = 'assembly' order by number offset 1 limit ${LINES}
     ), post as (
       select md5(post.level || n)::uuid as id, post.*, '+2332001' || lpad((row_number() over (order by n, post.level))::text, 5, '0') as phone
       from line, lateral (values ('assembly', id), ('district', district_id), ('area', area_id), ('hq', hq_id)) post (level, church_id)
       where post.level <> 'hq' or n <= ${AT_HEADQUARTERS} + 1
     ), person as (
       insert into people (id, kind, name, created_at)
       select id, 'member', 'Invented ' || level || ' treasurer', now() from post on conflict do nothing returning id
     ), account as (
       insert into accounts (id, person_id, kind, status, phone, phone_confirmed, language, church_id, created_at, password_hash)
       select id, id, 'church', 'active', phone, true, 'en', church_id, now(), (select password_hash from accounts where kind = 'admin' limit 1)
       from post join person using (id) returning id
     ), role as (
       insert into account_roles (account_id, role_key, church_id) select id, 'administrator', church_id from post join account using (id)
     )
     select id, phone, church_id as "churchId", level from post`,
  );
  return signInEach(pool, rows);
}
