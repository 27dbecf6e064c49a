import { sql } from 'drizzle-orm';
import { dayIn } from '#common/days.ts';
import type { LocalContext } from '../../context.ts';
import type { Place } from '../churches/find-church.ts';
import type { Account, EntryKind } from './accounts.ts';
import { ledgerEntries, ledgerLines } from './tables.ts';

export const TOTAL_SLOTS = 8;

export interface Line {
  account: Account;
  offeringTypeId?: string;
  amountMinor: number;
}

export interface Entry {
  source: string;
  kind: EntryKind;
  subjectId: string;
  personId: string | null;
  place: Place;
  timeZone: string;
  currency: string;
  method: string;
  giftDay: string;
  /** For a caller that records the posted day too. Else now. */
  postedAt?: Date;
  /** For what is recorded after its day. It must come from `openDayFor`. */
  postedDay?: string;
  lines: Line[];
}

export function debit(account: Account, amountMinor: number, offeringTypeId?: string): Line {
  return { account, amountMinor, offeringTypeId };
}

export function credit(account: Account, amountMinor: number, offeringTypeId?: string): Line {
  return { account, amountMinor: -amountMinor, offeringTypeId };
}

/** Rows are taken in one order everywhere, so that two gifts cannot deadlock over them. */
async function addToTotals({ db }: LocalContext, entryId: string): Promise<void> {
  const slot = Number.parseInt(entryId.slice(-2), 16) % TOTAL_SLOTS;
  await db.execute(sql`
    with uncounted as (
      insert into ledger_uncounted
      select id from ledger_entries where id = ${entryId} and kind = 'gift' and person_id is not null
    )
    insert into ledger_totals (church_id, posted_day, currency, kind, account, offering_type_id,
                               method, district_id, area_id, hq_id, slot, amount_minor, line_count,
                               entry_count)
    select e.church_id, e.posted_day, e.currency, e.kind, l.account, l.offering_type_id,
           e.method, e.district_id, e.area_id, e.hq_id, ${slot}::smallint,
           sum(l.amount_minor), count(*), count(*) filter (where l.position = 0)
    from ledger_entries e join ledger_lines l on l.entry_id = e.id
    where e.id = ${entryId}
    group by e.id, l.account, l.offering_type_id
    order by l.account, l.offering_type_id
    on conflict on constraint ledger_totals_key do update
    set amount_minor = ledger_totals.amount_minor + excluded.amount_minor,
        line_count = ledger_totals.line_count + excluded.line_count,
          entry_count = ledger_totals.entry_count + excluded.entry_count`);
}

/**
 * The one way into the ledger. Call it inside the transaction that records the cause: the
 * database refuses the commit if the lines do not balance or the source was posted before.
 */
export async function postEntry(tx: LocalContext, entry: Entry): Promise<void> {
  const { place, timeZone, lines: allLines, ...facts } = entry;
  const lines = allLines.filter((line) => line.amountMinor !== 0);
  if (lines.length === 0) return;
  const id = tx.ids.uuid();
  const { postedAt = tx.clock.now() } = entry;
  await tx.db.insert(ledgerEntries).values({
    ...facts,
    ...place,
    id,
    postedAt,
    postedDay: entry.postedDay ?? dayIn(postedAt, timeZone),
    lineCount: lines.length,
  });
  await tx.db
    .insert(ledgerLines)
    .values(lines.map((line, position) => ({ ...line, entryId: id, position })));
  await addToTotals(tx, id);
}
