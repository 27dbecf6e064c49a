import { MEMBERS_PER_ACCOUNT, MEMBERS_PER_PLAN, type Size } from '../size.ts';
import { ADMIN, everyNth, withinLast, type RecordSet } from './record-set.ts';

/** The members of one assembly in 25, as the table `kept`. Those churches keep their roll with care. */
function keptRolls({ members }: Size): string {
  return `create temp table kept on commit drop as
    select n, bench.assembly_of(n) as assembly, bench.assembly_id(bench.assembly_of(n)) as church_id
    from ${everyNth(1, members)} where bench.assembly_of(n) % 25 = 0`;
}

/** Households of four, confirmed wallets, and a year's statements. */
function households(size: Size): RecordSet {
  return {
    table: 'households',
    statements: [
      keptRolls(size),
      `create temp table housed on commit drop as select *, min(n) over (partition by assembly, n / 4) as head from kept`,
      `insert into households (id, church_id, name, search_name, created_at)
       select bench.household_id(n), church_id, name, fold_name(name), now()
       from housed, split_part(bench.name(n), ' ', 2) name where n = head`,
      `update roll_entries set household_id = bench.household_id(head), is_adult = n < head + 2 from housed where id = bench.entry_id(n)`,
      `insert into wallet_answers (id, church_id, phone, entry_id, answered_at, used_at)
       select bench.wallet_id(n), church_id, bench.phone(n), bench.entry_id(n), now(), now() from kept where n % 3 = 1`,
      `insert into statement_runs (id, church_id, from_day, to_day, unit, delivery, itemised, two_sided, language, currency, status, account_id, held_until, created_at)
       select distinct bench.statement_run_id(assembly), church_id, current_date - 365, current_date - 1, 'person', 'print', true, false, 'en', 'GHS',
         'completed', bench.account_id(0), now(), now() from kept`,
      `insert into statement_items (id, run_id, position, name, entry_ids, total_minor, done)
       select bench.statement_id(n), bench.statement_run_id(assembly), row_number() over (partition by assembly order by n), bench.name(n),
         jsonb_build_array(bench.entry_id(n)), 100 * (1 + n % 900), true from kept`,
    ],
  };
}

/** One assembly in five has a choir, a youth group and a women's group. One national group has a member in 100. */
function groups({ members, assemblies }: Size): RecordSet {
  return {
    table: 'groups',
    statements: [
      `insert into groups (id, name, description, church_id, created_at)
       select bench.group_id(1 + n * 3 + kind), ('{Choir,Youth,Women}'::text[])[1 + kind] || ' of Assembly ' || n, '', bench.assembly_id(n), ${withinLast(700, 20)}
       from ${everyNth(5, assemblies)}, generate_series(0, 2) kind
       union all select bench.group_id(0), 'Lay leaders', '', null, now()`,
      `insert into group_members (group_id, person_id, added_at)
       select bench.group_id(1 + bench.assembly_of(n) * 3 + n % 8), bench.member_id(n), now()
       from ${everyNth(1, members)} where n % 8 < 3 and bench.assembly_of(n) % 5 = 0
       union all select bench.group_id(0), bench.member_id(n), now() from ${everyNth(100, members)}`,
    ],
  };
}

/** Each assembly has a treasurer and a counter. Some accounts wait to be put on a roll, some stay signed in, and some plans have failed. */
function accounts({ members }: Size): RecordSet {
  const newcomer = `n + ${members}`;
  return {
    table: 'saved_methods',
    statements: [
      `insert into account_roles (account_id, role_key, church_id)
       select bench.account_id(n), case place when 1 then 'treasurer' else 'counter' end, bench.assembly_id(assembly)
       from (select n, bench.assembly_of(n) as assembly, row_number() over (partition by bench.assembly_of(n) order by n desc) as place
         from ${everyNth(MEMBERS_PER_ACCOUNT, members)}) holders where place <= 2`,
      `with added as (
         insert into people (id, kind, name, search_name, phone, created_at)
         select bench.member_id(${newcomer}), 'member', bench.name(n), fold_name(bench.name(n)), bench.phone(${newcomer}), ${withinLast(90, 21)}
         from ${everyNth(200, members)} returning *
       )
       insert into accounts (id, person_id, kind, status, search_name, phone, phone_confirmed, language, church_id, created_at)
       select bench.account_id(${newcomer}), id, 'member', 'active', search_name, phone, true, 'en', bench.assembly_id(bench.assembly_of(n)), created_at
       from ${everyNth(200, members)} join added on id = bench.member_id(${newcomer})`,
      `insert into sessions (id, account_id, access_hash, access_expires_at, refresh_hash, keep_signed_in, address, created_at, last_seen_at, expires_at)
       select bench.session_id(n), bench.account_id(n), md5('access' || n), at, md5('refresh' || n), true, '192.0.2.' || n % 250, at, at, now() + interval '1 year'
       from ${everyNth(MEMBERS_PER_ACCOUNT * 3, members)}, lateral (select ${withinLast(30, 22)} as at) seen`,
      `insert into saved_methods (id, account_id, identity, wallet, saved_at)
       select bench.method_id(n), bench.account_id(n), bench.phone(n), jsonb_build_object('phone', bench.phone(n), 'network', 'mtn'), now()
       from ${everyNth(MEMBERS_PER_ACCOUNT * 5, members)}`,
      `update plans set status = 'paused', problem = 'declined', wake_at = null
       where id in (select bench.plan_id(n + ${MEMBERS_PER_PLAN}) from ${everyNth(MEMBERS_PER_PLAN * 50, members)})`,
    ],
  };
}

/** The tree was imported and approved area by area, and one assembly in three has imported its roll. */
function imports({ areas, assemblies }: Size): RecordSet {
  return {
    table: 'church_runs',
    statements: [
      `insert into church_runs (id, action, account_id, address, language, created_at)
       select bench.church_run_id(n), 'approve', admin.id, '192.0.2.1', 'en', ${withinLast(700, 23)} from ${everyNth(1, areas)}, ${ADMIN}`,
      `insert into church_run_items (id, run_id, subject_id, name, status, held_until)
       select bench.run_item_id(number), bench.church_run_id(n), id, name, 'completed', now()
       from ${everyNth(1, areas)} join churches on area_id = bench.area_id(n)`,
      `insert into imports (id, kind, church_id, name, status, choices, row_count, checked_count, counts, account_id, address, language, created_at)
       select bench.import_id(row_number() over ()), kind, church_id, kind || '.xlsx', 'completed', '{}', 250, 250,
         '{"added": 250, "changed": 0, "unchanged": 0}', admin.id, '192.0.2.1', 'en', ${withinLast(20, 24)}
       from (select n, 'members' as kind, bench.assembly_id(n) as church_id from ${everyNth(3, assemblies)}
         union all select n, 'churches', null from ${everyNth(1, areas)}) sheets, ${ADMIN}`,
    ],
  };
}

export function rollRecords(size: Size): RecordSet[] {
  return [households(size), groups(size), accounts(size), imports(size)];
}
