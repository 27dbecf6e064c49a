import { RECIPIENT_STATUSES } from '#common/messaging/outreach.ts';
import { MEMBERS_PER_ACCOUNT, type Size } from '../size.ts';
import { ADMIN, everyNth, oneFor, withinLast, type RecordSet } from './record-set.ts';

const NOBODY = JSON.stringify(Object.fromEntries(RECIPIENT_STATUSES.map((status) => [status, 0])));

/** One area in 20, and one assembly in 50, has had a bulk SMS. Of those and of receipts, one in 50 did not arrive. */
function broadcasts({ areas, assemblies }: Size): RecordSet {
  return {
    table: 'broadcasts',
    statements: [
      `create temp table reached on commit drop as
       select *, row_number() over (order by n, person_id) as number, case when hashtext(phone) % 50 = 0 then 'undelivered' else 'delivered' end as status
       from (
         select n, bench.area_id(n) as audience_id, person_id, r.phone
         from ${everyNth(20, areas)} join churches c on area_id = bench.area_id(n) join roll_entries r on church_id = c.id
         union all
         select ${areas} + n, church_id, person_id, phone from ${everyNth(50, assemblies)} join roll_entries on church_id = bench.assembly_id(n)
       ) audiences`,
      `insert into broadcasts (id, message, encoding, pages, audience, audience_name, status, counts, recipients, without_number, next_try_at, sent_by, created_at)
       select bench.broadcast_id(n), 'The harvest service begins at nine on Sunday.', 'gsm7', 1,
         jsonb_build_object('audience', 'church', 'church_id', audience_id, 'staff_only', false), name, 'sent',
         '${NOBODY}' || jsonb_build_object('delivered', delivered, 'undelivered', total - delivered), total, 0, now(), admin.person_id, ${withinLast(60, 25)}
       from (select n, audience_id, count(*) as total, count(*) filter (where status = 'delivered') as delivered from reached group by 1, 2) sent
         join churches c on c.id = audience_id, ${ADMIN}`,
      `insert into broadcast_recipients (id, broadcast_id, person_id, phone, status, sent_at)
       select bench.recipient_id(number), bench.broadcast_id(n), person_id, phone, status, now() from reached`,
      `update messages set status = 'failed', last_problem = 'The number is not in use' where status = 'sent' and hashtext(purpose) % 50 = 0`,
    ],
  };
}

/** One account in 30 has written to support, and each account was told of its gifts of the last two months. */
function tickets({ members }: Size): RecordSet {
  const asked = `${everyNth(MEMBERS_PER_ACCOUNT * 30, members)}, lateral (select ${withinLast(700, 26)} as at) asked`;
  return {
    table: 'tickets',
    statements: [
      `insert into tickets (id, account_id, subject, status, created_at, updated_at)
       select bench.ticket_id(n), bench.account_id(n), ('{My receipt did not come,Change my number,A gift to the wrong church}'::text[])[1 + n % 7 % 3],
         case when at > now() - interval '10 days' then 'open' when at > now() - interval '60 days' then 'answered' else 'closed' end, at, at
       from ${asked}`,
      `insert into ticket_messages (id, ticket_id, position, author_id, from_support, message, created_at)
       select bench.reply_id(n + position), bench.ticket_id(n), position, case position when 1 then admin.id else bench.account_id(n) end,
         position = 1, 'Please look into this for me.', at
       from ${asked}, generate_series(0, 2) position, ${ADMIN}`,
      `insert into notifications (id, account_id, kind, values, link, read, created_at)
       select bench.notice_id(row_number() over (order by g.id), g.created_at), account_id, 'gift_received',
         jsonb_build_object('amount', amount, 'plain_amount', amount, 'church', name), '/give/' || reference,
         posted_day < current_date - 7, g.created_at
       from gifts g join churches c on c.id = church_id, concat('GHS ', round(giving_minor / 100.0, 2)) amount
       where posted_day between current_date - 60 and current_date - 1 and g.status = 'success' and account_id is not null`,
    ],
  };
}

/** What admins have written, the keys that they have made, and the errors that they have been shown. */
function content({ assemblies }: Size): RecordSet {
  return {
    table: 'content_items',
    statements: [
      `insert into content_items (id, kind, texts, position, published, published_at, updated_at)
       select bench.content_id(n), ('{news,news,story,faq,testimonial}'::text[])[1 + n % 5],
         jsonb_build_object('en', jsonb_build_object('title', 'From ' || bench.town(n), 'body', repeat('The assembly met and gave thanks. ', 30))),
         n, true, at, at
       from ${everyNth(1, 300)}, lateral (select ${withinLast(700, 27)} as at) written`,
      `insert into api_keys (id, name, token_hash, ends_with, scopes, church_id, account_id, created_at)
       select bench.key_id(n), 'Accounts of Assembly ' || n, md5('key' || n), left(md5(n::text), 4), '{transactions}', bench.assembly_id(n), admin.id, now()
       from ${everyNth(1, oneFor(200, assemblies))}, ${ADMIN}`,
      `insert into server_errors (id, hour, source, detail, times, at)
       select bench.error_id(n), date_trunc('hour', at), 'request', 'An invented error, number ' || n, 1, at
       from ${everyNth(1, oneFor(20, assemblies))}, lateral (select ${withinLast(60, 28)} as at) met`,
    ],
  };
}

/** The reports that an admin has downloaded. */
function downloads({ assemblies }: Size): RecordSet {
  return {
    table: `audit_entries where subject_id = 'report'`,
    statements: [
      `insert into audit_entries (id, at, person_id, address, action, subject_id, after)
       select bench.download_id(n, at), at, admin.person_id, '192.0.2.1', 'report.exported', 'report', '{"format": "csv"}'
       from ${everyNth(1, oneFor(5, assemblies))}, lateral (select ${withinLast(700, 30)} as at) done, ${ADMIN}`,
    ],
  };
}

export function outreachRecords(size: Size): RecordSet[] {
  return [broadcasts(size), tickets(size), content(size), downloads(size)];
}
