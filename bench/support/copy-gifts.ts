import { escapeLiteral, type Pool } from 'pg';

// The floor for an export: one statement that reads the same rows and columns, with the same joins and order. It words
// and formats nothing, and PostgreSQL may use every core and throws the rows away itself.
// To sum the lines and the ledger of all gifts at once, with `group by`, is slower than to sum each gift's.

export type Range = Record<'from' | 'to', string>;

const total = (condition: string): string => `sum(amount_minor) filter (where ${condition})`;

/** Gives the number of rows. The export also has the few older gifts that were refunded within the range. */
export async function copyGifts(pool: Pool, { from, to }: Range): Promise<number> {
  const within = `between ${escapeLiteral(from)} and ${escapeLiteral(to)}`;
  const client = await pool.connect();
  try {
    await client.query('set jit = off');
    const { rowCount } = await client.query(`copy (
      select g.gift_day, g.reference, c.name, case when not g.anonymous then coalesce(r.name, p.name) end,
        coalesce(r.member_number, g.member_number), lines.types, g.status, pay.refunded_minor, open.payment_id is not null,
        coalesce(a.method, g.method), g.channel, g.currency, received, refunded, given, covered, fees, net,
        g.giving_minor + g.covered_fee_minor, g.note, g.posted_day, case when g.given_for is not null then p.name end,
        case when g.shared_payment_id is not null then pay.reference end
      from gifts g
      join churches c on c.id = g.church_id
      join people p on p.id = g.person_id
      left join roll_entries r on r.id = g.entry_id
      left join payments pay on pay.id = coalesce(g.shared_payment_id, g.id)
      left join attempts a on a.payment_id = pay.id
        and case when pay.status in ('success', 'refunded') then a.state = 'paid' else a.number = pay.attempt_number end
      left join (select distinct payment_id from refunds where next_check_at is not null) open on open.payment_id = pay.id
      cross join lateral (
        select string_agg((t.names->>'en') || ' ' || l.amount_minor, '; ' order by l.position) as types
        from gift_lines l join offering_types t on t.id = l.offering_type_id where l.gift_id = g.id) lines
      cross join lateral (
        select ${total(`kind = 'gift' and account = 'giving'`)} as received,
          ${total(`kind = 'gift_refund' and account = 'giving'`)} as refunded,
          ${total(`account = 'giving'`)} as given,
          ${total(`account = 'covered_fees'`)} as covered,
          ${total(`account in ('gateway_fees', 'platform_fees')`)} as fees,
          ${total(`account in ('giving', 'covered_fees', 'gateway_fees', 'platform_fees')`)} as net
        from ledger_entries join ledger_lines on entry_id = id
        where subject_id = g.id and kind in ('gift', 'gift_refund') and posted_day ${within}) figures
      where g.posted_day ${within}
      order by g.posted_day desc, g.created_at desc, g.id desc
    ) to '/dev/null' with (format csv)`);
    return rowCount ?? 0;
  } finally {
    client.release();
  }
}
