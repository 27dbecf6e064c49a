/** What is to be found, or opened, in a data set. */
export type Samples = Record<
  | 'area'
  | 'district'
  | 'name'
  | 'phone'
  | 'reference'
  | 'month'
  | 'year'
  | 'deepGift'
  | 'deepSettlement'
  | 'deepAccount'
  | 'deepPerson'
  | 'deepAudit'
  | 'assemblyWord'
  | 'lastMonth'
  | 'member'
  | 'memberPhone'
  | 'memberGift'
  | 'group'
  | 'broadcast'
  | 'event'
  | 'ticket'
  | 'statementRun'
  | 'churchRun',
  string
>;

/** The deep cursors are the middle rows of their lists. The member, the group, the bulk SMS and the event are the largest of their kinds. */
export const SAMPLES_SQL = `
  with middle as (select current_date - 365 as day),
  gift as (
    select g.* from gifts g join churches c on c.id = church_id, middle
    where code = 'AS0' and posted_day >= day and not anonymous and account_id is not null order by posted_day, g.created_at limit 1
  )
  select area_id as area, district_id as district, p.name, p.phone, left(reference, 10) as reference, gift.id as "deepGift",
    'from=' || date_trunc('month', day)::date || '&to=' || (date_trunc('month', day) + interval '1 month -1 day')::date as month,
    'from=' || day || '&to=' || current_date - 1 as year,
    (select id from settlements s where church_id = gift.church_id and s.day >= middle.day order by s.day limit 1) as "deepSettlement",
    (select id from accounts where created_at >= day order by created_at limit 1) as "deepAccount",
    (select person_id from accounts where created_at >= day order by created_at limit 1) as "deepPerson",
    (select id from audit_entries where at >= day and action = 'gift.made' order by at limit 1) as "deepAudit",
    (select split_part(name, ' ', 1) from churches where code = 'AS0') as "assemblyWord",
    (select max(month) from returns where church_id = gift.church_id) as "lastMonth",
    giver.id as member, giver.phone as "memberPhone",
    (select id from gifts where entry_id = giver.id and gift_day >= day order by gift_day limit 1) as "memberGift",
    (select id from groups where church_id is null order by id limit 1) as group,
    (select id from broadcasts order by recipients desc limit 1) as broadcast,
    (select id from events order by id limit 1) as event,
    (select id from tickets order by id limit 1) as ticket,
    (select id from statement_runs where church_id = gift.church_id order by id limit 1) as "statementRun",
    (select id from church_runs order by id limit 1) as "churchRun"
  from gift join people p on p.id = person_id, middle,
    (select id, phone from roll_entries where church_id = (select church_id from gift) and member_number = '0') giver`;
