import { and, inArray, sql, type SQL } from 'drizzle-orm';
import type { StatementPreview, StatementTerms } from '#common/giving/api/statements.ts';
import { hasBirthYear, type PersonalReason } from '#common/members/households.ts';
import { dayIn } from '#common/platform/days.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { sum } from '#common/platform/money/split.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { assertChannelAvailable, canSendBy } from '#server/identity/core/contact.ts';
import { jointMembers, personalStatementReason } from '#server/members/core/joint-statements.ts';
import { addressFor } from '#server/members/core/may-contact.ts';
import { hasSecondFact } from '#server/members/core/second-fact.ts';
import { rollEntries } from '#server/members/core/tables/people.ts';
import { inGroupOf } from '#server/members/roll/list-roll.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import { idsOf, onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import { assertDateOrder, equals } from '#server/platform/lists/filters.ts';
import { gifts } from '../core/tables/gifts.ts';
import type { StatementItem } from '../core/tables/statements.ts';
import { givingAddressFor, type GivingAddress } from '../private-links/giving-address.ts';
import { statedGifts, type Order } from './gather-statements.ts';
import { isAddressSharedWithOthers, readHouseholdsOf, type Member } from './read-addressees.ts';

type Channel = 'email' | 'sms';

/** Whom a statement is sent to. */
export type Reader = GivingAddress & { member: Member; channel: Channel };

export interface Planned {
  item: Pick<StatementItem, 'name' | 'entryIds' | 'email' | 'phone' | 'language' | 'totalMinor'>;
  members: Member[];
  reader: Reader | undefined;
  /** It would be sent if the roll had a second fact to ask. */
  lacksFact: boolean;
  /** In a run by household, why it is not a joint one. */
  reason: PersonalReason | undefined;
}

type Terms = Pick<StatementTerms, 'by' | 'delivery'>;
type Rules = Pick<Terms, 'by'> & { channels: Channel[]; today: string };
type GivenMinor = (member: Member) => number;

/** In the order in which they are tried. */
const CHANNELS_OF: Record<Terms['delivery'], Channel[]> = {
  print: [],
  email: ['email'],
  email_or_sms: ['email', 'sms'],
};

function rulesOf(
  { clock, config }: LocalContext,
  { church }: ChurchScope,
  { by, delivery }: Terms,
): Rules {
  const channels = CHANNELS_OF[delivery].filter((channel) => canSendBy(config, channel));
  return { by, channels, today: dayIn(clock.now(), church.timeZone) };
}

async function readTotals(
  db: Db,
  { churchScope, from, to }: Order,
  which?: SQL,
): Promise<GivenMinor> {
  const rows = await queryRows<{ entry_id: string; given_minor: number }>(
    db,
    sql`select gifts.entry_id, sum(l.amount_minor - l.refunded_minor)::bigint as given_minor
        from gifts join gift_lines l on l.gift_id = gifts.id
        where ${statedGifts(churchScope)} and gifts.entry_id is not null and ${which ?? sql`true`}
          and gifts.status in ('success', 'refunded') and gifts.gift_day between ${from} and ${to}
        group by 1`,
  );
  const totals = new Map(rows.map((row) => [row.entry_id, row.given_minor]));
  return ({ id }) => totals.get(id) ?? 0;
}

/** A confirmed address comes first, then one who gave, then the eldest. */
function chooseReader(
  members: Member[],
  household: Member[],
  givenMinor: GivenMinor,
  channel: Channel,
): Reader | undefined {
  const readers = members.flatMap((member) => {
    const address = givingAddressFor({ entry: member, account: member.account }, channel);
    if (!address) return [];
    const isExposed =
      members.length > 1 &&
      !address.confirmed &&
      isAddressSharedWithOthers(household, members, address.recipient);
    return isExposed ? [] : { ...address, member, channel };
  });
  const rank = ({ confirmed, member }: Reader): string =>
    `${confirmed ? 0 : 1}${givenMinor(member) ? 0 : 1}${hasBirthYear(member.bornOn) ? member.bornOn : '9'}`;
  return readers.sort((a, b) => rank(a).localeCompare(rank(b)))[0];
}

function lacksFact(member: Member, channels: Channel[]): boolean {
  return (
    !member.account &&
    !hasSecondFact(member) &&
    channels.some((channel) => addressFor({ entry: member }, channel) !== null)
  );
}

/** The statements of a household's chosen members. A joint one holds all of `mayShare` who are on it. */
function planHousehold(
  household: Member[],
  mayShare: Member[],
  { by, channels, today }: Rules,
  givenMinor: GivenMinor,
): Planned[] {
  const joint = by === 'household' ? jointMembers(mayShare, today) : [];
  const personal = household.filter((each) => !joint.includes(each)).map((each) => [each]);
  return [joint, ...personal]
    .filter((members) => members.some(({ isChosen }) => isChosen))
    .map((members) => {
      const first = onlyRow(members);
      const reader = channels
        .map((channel) => chooseReader(members, household, givenMinor, channel))
        .find(Boolean);
      const isExplained = by === 'household' && members !== joint;
      return {
        item: {
          name: members === joint ? (first.household ?? first.name) : first.name,
          entryIds: idsOf(members),
          email: reader?.channel === 'email' ? reader.recipient : null,
          phone: reader?.channel === 'sms' ? reader.recipient : null,
          language: reader?.member.account?.language ?? null,
          totalMinor: sum(members.map(givenMinor)),
        },
        members,
        reader,
        lacksFact: !reader && members.some((member) => lacksFact(member, channels)),
        reason: isExplained ? personalStatementReason(first, household.length, today) : undefined,
      };
    });
}

/** Who gets a statement, in the order of their names. */
export async function planStatements(
  ctx: LocalContext,
  churchScope: ChurchScope,
  terms: StatementTerms,
): Promise<Planned[]> {
  assertDateOrder(terms);
  const { db, config } = ctx;
  const needed = CHANNELS_OF[terms.delivery].at(-1);
  if (needed) assertChannelAvailable(config, needed, 'delivery');
  const { id: churchId } = churchScope.church;
  const rules = rulesOf(ctx, churchScope, terms);
  const givenMinor = await readTotals(db, { churchScope, ...terms });
  const chosen = and(inGroupOf(churchId, terms.group_id), equals(rollEntries.id, terms.member_id));
  const all = await readHouseholdsOf(db, churchId, chosen);
  const isWanted = ({ item, members }: Planned): boolean =>
    item.totalMinor !== 0 ||
    (terms.include_empty && members.some(({ status }) => status === 'active'));
  const planned: (Planned & { key: string })[] = [];
  for await (const batch of inBatches(all)) {
    for (const household of batch)
      for (const each of planHousehold(household, household, rules, givenMinor).filter(isWanted))
        planned.push({ ...each, key: foldName(each.item.name) });
  }
  return planned.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
}

/** The statements of just these entries, as the roll stands now. */
export async function replanStatements(
  ctx: LocalContext,
  order: Order,
  terms: Terms,
  entryIds: string[],
): Promise<Planned[]> {
  const { db } = ctx;
  const { id: churchId } = order.churchScope.church;
  const rules = rulesOf(ctx, order.churchScope, terms);
  const givenMinor = await readTotals(db, order, inArray(gifts.entryId, entryIds));
  const all = await readHouseholdsOf(db, churchId, inArray(rollEntries.id, entryIds));
  return all.flatMap((household) =>
    planHousehold(
      household,
      household.filter(({ isChosen }) => isChosen),
      rules,
      givenMinor,
    ),
  );
}

export function tallyOf(planned: Planned[], { church }: ChurchScope): StatementPreview {
  const count = (which: (each: Planned) => unknown): number => planned.filter(which).length;
  const personal: StatementPreview['personal_counts'] = {};
  for (const { reason } of planned) if (reason) personal[reason] = (personal[reason] ?? 0) + 1;
  return {
    statement_count: planned.length,
    joint_count: count(({ members }) => members.length > 1),
    personal_counts: personal,
    mail_count: count(({ item }) => item.email),
    sms_count: count(({ item }) => item.phone),
    unconfirmed_count: count(({ reader }) => reader && !reader.confirmed),
    no_fact_count: count((each) => each.lacksFact),
    total_minor: sum(planned.map(({ item }) => item.totalMinor)),
    currency: church.currency,
  };
}
