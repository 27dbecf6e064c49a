import { STAFF_AT } from '../national/generate.ts';

export type Role = keyof typeof STAFF_AT | 'member';

export interface ScreenCall {
  kind: 'Dashboards' | 'First pages' | 'Deep pages' | 'Filters and sorts' | 'Searches';
  role: Role;
  path: string;
}

/** What is to be found, or opened, in a data set. */
export type Samples = Record<
  | 'area'
  | 'district'
  | 'name'
  | 'phone'
  | 'reference'
  | 'month'
  | 'deepGift'
  | 'deepSettlement'
  | 'deepAccount'
  | 'deepPerson'
  | 'deepAudit',
  string
>;

/** The deep cursors are the middle rows of their lists. */
export const SAMPLES_SQL = `
  with middle as (select current_date - 365 as day),
  gift as (
    select g.* from gifts g join churches c on c.id = church_id, middle
    where code = 'AS0' and posted_day >= day and not anonymous and account_id is not null order by posted_day, g.created_at limit 1
  )
  select area_id as area, district_id as district, p.name, p.phone, left(reference, 10) as reference, gift.id as "deepGift",
    'from=' || date_trunc('month', day)::date || '&to=' || (date_trunc('month', day) + interval '1 month -1 day')::date as month,
    (select id from settlements s where church_id = gift.church_id and s.day >= middle.day order by s.day limit 1) as "deepSettlement",
    (select id from accounts where created_at >= day order by created_at limit 1) as "deepAccount",
    (select person_id from accounts where created_at >= day order by created_at limit 1) as "deepPerson",
    (select id from audit_entries where at >= day and action = 'gift.made' order by at limit 1) as "deepAudit"
  from gift join people p on p.id = person_id, middle`;

const LEVELS: Role[] = ['assembly', 'district', 'area', 'hq'];
const ABOVE = LEVELS.slice(1);

export function screenCalls(found: Samples): ScreenCall[] {
  const of = (kind: ScreenCall['kind'], roles: Role[], ...paths: string[]): ScreenCall[] =>
    roles.flatMap((role) =>
      paths.map((path) => ({
        kind,
        role,
        path: `${role === 'admin' || role === 'member' ? role : 'church'}/${path}`,
      })),
    );
  const money: Role[] = [...LEVELS, 'admin'];
  const seeking = (path: string, ...texts: string[]): string[] =>
    texts.map((q) => `${path}?q=${encodeURIComponent(q)}`);
  // The commonest family name, a middling one, one person's whole name, and nobody's.
  const names = ['Mensah', 'Dolenor', found.name, 'Xylophone'];
  const dashboard = ['dashboard/stats', 'dashboard/offerings-graph'];
  const under = (id: string): string[] =>
    [...dashboard, 'dashboard/churches'].map((path) => `${path}?church_id=${id}`);

  return [
    ...of('Dashboards', LEVELS, ...dashboard, 'settlements/summary', 'remittances/balances'),
    ...of('Dashboards', ABOVE, 'dashboard/churches', 'returns/overview'),
    ...of('Dashboards', ['hq'], ...under(found.area), ...under(found.district)),
    ...of('Dashboards', money, `transactions/report?group_by=type&${found.month}`),
    ...of(
      'Dashboards',
      ['admin'],
      'settlements/summary',
      ...['stats', 'graph', 'signups-graph', 'online', 'counters', 'attention'].map(
        (part) => `dashboard/${part}`,
      ),
    ),

    ...of('First pages', money, 'transactions', 'settlements', 'recurring-offerings', 'disputes'),
    ...of('First pages', LEVELS, 'counts', 'remittances', 'users'),
    ...of('First pages', ['assembly'], 'roll', 'returns', 'cash'),
    ...of(
      'First pages',
      ['admin'],
      'users',
      'admins',
      'churches',
      'churches/members',
      'church-map',
      'flagged-payments',
      'audit-trails',
      'logs/access',
      'logs/sign-ins',
      'logs/messages',
    ),
    ...of('First pages', ['member'], 'transactions', 'recurring-offerings'),

    ...of(
      'Deep pages',
      money,
      `transactions?cursor=${found.deepGift}`,
      `settlements?cursor=${found.deepSettlement}`,
    ),
    ...of(
      'Deep pages',
      ['area', 'hq', 'admin'],
      'transactions?page=200',
      'settlements?page=200',
      'recurring-offerings?page=15',
    ),
    ...of('Deep pages', ['area', 'hq'], 'counts?page=20', 'remittances?page=20'),
    ...of('Deep pages', ['assembly'], 'roll?page=12'),
    ...of(
      'Deep pages',
      ['admin'],
      `users?cursor=${found.deepAccount}`,
      `churches/members?cursor=${found.deepPerson}`,
      `audit-trails?cursor=${found.deepAudit}`,
      'churches?page=30',
      'logs/access?page=200',
      'logs/sign-ins?page=200',
      'logs/messages?page=200',
    ),

    ...of(
      'Filters and sorts',
      money,
      `transactions?${found.month}`,
      'transactions?status=failed',
      'transactions?sort=-amount',
    ),
    ...of(
      'Filters and sorts',
      ['admin'],
      'users?sort=name',
      'churches/members?sort=name',
      'settlements?flagged=true',
      `transactions?church_id=${found.area}`,
      `users?church_id=${found.district}`,
    ),

    ...of(
      'Searches',
      money,
      ...seeking('transactions', found.reference, '137.00', 'Calvary', 'Missions', 'Xylophone'),
    ),
    ...of(
      'Searches',
      ['assembly', 'admin'],
      ...seeking('transactions', ...names.slice(0, 3), found.phone),
    ),
    ...of('Searches', ['assembly'], ...seeking('roll', 'Mensah', found.name)),
    ...of(
      'Searches',
      ['hq'],
      ...['settlements', 'counts', 'remittances', 'recurring-offerings'].flatMap((path) =>
        seeking(path, 'Calvary', 'Xylophone'),
      ),
    ),
    ...of(
      'Searches',
      ['admin'],
      ...['search', 'users', 'churches/members'].flatMap((path) =>
        seeking(path, ...names, found.phone),
      ),
    ),
    ...of(
      'Searches',
      ['admin'],
      ...seeking('search', found.reference),
      ...seeking('churches', 'Calvary'),
      ...['audit-trails', 'logs/access', 'logs/sign-ins'].flatMap((path) =>
        seeking(path, ...names),
      ),
    ),
  ];
}
