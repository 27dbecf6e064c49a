import { DAYS, MEMBERS_PER_ACCOUNT, MEMBERS_PER_PLAN, type Size } from './size.ts';

/** The tree, and everyone on its rolls. */
export function peopleSql(size: Size, start: string, passwordHash: string): string[] {
  const { areas, districts, assemblies, members } = size;
  const began = `'${start}'::timestamptz`;
  const everyMember = `generate_series(0, ${members - 1}::bigint) n`;
  const each = (step: number): string => `generate_series(0, ${members - 1}::bigint, ${step}) n`;
  const during = (salt: number): string =>
    `${began} + bench.chance(n, ${salt}) * interval '${DAYS - 1} days'`;
  const level = (
    name: string,
    count: number,
    title: string,
    above: string,
    line: string,
    first: number,
  ): string => `
    insert into churches (id, parent_id, district_id, area_id, hq_id, level, name, code, number, town, search_text,
      status, currency, time_zone, subaccount_code, subaccount_verified, created_at)
    select bench.${name}_id(n), ${above}, ${line}, bench.hq_id(0), '${name}', title, code, ${first} + n, bench.town(n),
      fold_name(concat_ws(' ', title, bench.town(n), code)), 'approved', 'GHS', 'Africa/Accra', 'ACCT_' || code, true,
      ${began} - interval '1 day' + (${first} + n) * interval '1 second'
    from generate_series(0, ${count - 1}) n,
      lateral (select ${title} as title, '${name.slice(0, 2).toUpperCase()}' || n as code) named`;

  return [
    level('hq', 1, `'Invented Fellowship'`, 'null', 'null, null', 101),
    level(
      'area',
      areas,
      `bench.town(n) || ' Area ' || n`,
      'bench.hq_id(0)',
      'null, bench.area_id(n)',
      200,
    ),
    level(
      'district',
      districts,
      `bench.town(n) || ' District ' || n`,
      `bench.area_id(n % ${areas})`,
      `bench.district_id(n), bench.area_id(n % ${areas})`,
      1000,
    ),
    level(
      'assembly',
      assemblies,
      `bench.saint(n) || ' Assembly ' || n`,
      'bench.district_of(n)',
      'bench.district_of(n), bench.area_of(n)',
      10_000,
    ),
    `create unlogged table bench.names as
     select name, fold_name(name) as folded from (select distinct bench.name(n) as name from ${everyMember}) named`,
    `with added as (
       insert into people (id, kind, name, search_name, phone, created_at)
       select bench.member_id(n), 'member', name, folded, bench.phone(n), ${began} - (${members} - n) * interval '1 second'
       from ${everyMember} join bench.names on name = bench.name(n)
     )
     insert into roll_entries (id, lineage_id, church_id, person_id, name, search_name, member_number, phone, sex, created_at)
     select bench.entry_id(n), bench.entry_id(n), bench.assembly_id(bench.assembly_of(n)), bench.member_id(n), name, folded, (n % 10000)::text,
       bench.phone(n), case n % 2 when 0 then 'female' else 'male' end, ${began} - (${members} - n) * interval '1 second'
     from ${everyMember} join bench.names on name = bench.name(n)`,
    `insert into accounts (id, person_id, kind, status, search_name, email, email_confirmed, phone, phone_confirmed,
       password_hash, language, church_id, created_at)
     select bench.account_id(n), bench.member_id(n), 'member', 'active', folded,
       case when n % 3 = 0 then 'member' || n || '@example.org' end, n % 3 = 0, bench.phone(n), true,
       '${passwordHash}', 'en', bench.assembly_id(bench.assembly_of(n)), ${during(5)} as joined
     from ${each(MEMBERS_PER_ACCOUNT)} join bench.names on name = bench.name(n) order by joined`,
    `insert into audit_entries (id, at, person_id, address, action, subject_id)
     select bench.signed_in_id(n, at), at, bench.member_id(n), '192.0.2.' || n % 250, 'account.signed_in', bench.account_id(n)
     from ${each(MEMBERS_PER_ACCOUNT)}, lateral (select ${during(5)} as at) joined order by at`,
    `insert into audit_entries (id, at, person_id, address, action, subject_id)
     select overlay(id::text placing 'f' from 16)::uuid, created_at, person_id, '192.0.2.1', 'account.registered', id from accounts`,
    `insert into access_logs (id, account_id, route, comment, address, at)
     select bench.visit_id(n, at), bench.account_id(n), '/home', 'Member Dashboard', '192.0.2.' || n % 250, at
     from ${each(MEMBERS_PER_ACCOUNT)}, lateral (select now() - bench.chance(n, 6) * interval '60 days' as at) seen order by at`,
    // They first fall due in a month, so that none runs while something else is measured.
    `with planned as (
       select n, 1000 * (1 + floor(20 * bench.chance(n, 7) ^ 2)) as minor, current_date + 30 + (n / ${MEMBERS_PER_PLAN} % 28)::int as day
       from ${each(MEMBERS_PER_PLAN)}
     ), lines as (
       insert into plan_lines select bench.plan_id(n), 0, (select id from offering_types order by position limit 1), minor from planned
     )
     insert into plans (id, account_id, church_id, status, currency, giving_minor, cover_fee, total_minor, anonymous,
       method, phone, network, frequency, start_day, time, next_day, wake_at, created_at)
     select bench.plan_id(n), bench.account_id(n), bench.assembly_id(bench.assembly_of(n)), 'active', 'GHS', minor, false, minor,
       false, 'mobile_money', bench.phone(n), 'mtn', case when bench.chance(n, 8) < 0.4 then 'weekly' else 'monthly' end,
       day, '09:00', day, bench.noon(day - 1), ${during(9)} as made
     from planned order by made`,
  ];
}
