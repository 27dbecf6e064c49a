import { and, not, sql, type SQL } from 'drizzle-orm';
import type { ChurchGift } from '#common/giving/api/church-transactions.ts';
import type { DirectMethod } from '#common/giving/gifts.ts';
import type { Names } from '#common/platform/languages.ts';
import { sum } from '#common/platform/money/split.ts';
import type { TotalsFilter } from '#server/books/core/figures.ts';
import { giftFigures } from '#server/books/core/read-totals.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import type { GiverVisibility } from '#server/identity/core/giver-visibility.ts';
import { people, rollEntries } from '#server/members/core/tables/people.ts';
import { methodKindOf } from '#server/payments/core/describe-payment.ts';
import { attempts, payments, refunds } from '#server/payments/core/tables/payments.ts';
import type { Db } from '#server/platform/db/database.ts';
import { inIds, orNull, selectRows, type RowOf } from '#server/platform/db/select-rows.ts';
import { refundedMinorOf, SHOWN_ATTEMPT } from '../core/load-gifts.ts';
import { PAYMENT_OF_GIFT } from '../core/shared-payment.ts';
import { giftLines, gifts } from '../core/tables/gifts.ts';

/** What an export says of a gift. A list says the same, and adds its details. */
export type GiftSummary = Pick<
  ChurchGift,
  | '_id'
  | 'reference'
  | 'gift_day'
  | 'posted_day'
  | 'status'
  | 'currency'
  | 'total_minor'
  | 'refunded_minor'
  | 'refund_open'
  | 'in_range'
  | 'channel'
  | 'anonymous'
  | 'giver'
  | 'paid_with'
  | 'note'
> & {
  church: { name: string };
  lines: { names: Names; amount_minor: number }[];
  method: Pick<ChurchGift['method'], 'kind'>;
};

export const REFUND_IS_OPEN = sql`next_check_at is not null`;

/** The gifts whose giver and note the caller may see. */
export function isNamed(visibility: GiverVisibility): SQL<boolean> {
  return sql`${and(visibility.where(gifts), not(gifts.anonymous))}`;
}

const figure = (name: keyof ChurchGift['in_range']): SQL<number> =>
  sql`figures.${sql.identifier(name)}`;

const FIELDS = {
  id: gifts.id,
  reference: gifts.reference,
  giftDay: gifts.giftDay,
  postedDay: gifts.postedDay,
  status: gifts.status,
  currency: gifts.currency,
  givingMinor: gifts.givingMinor,
  coveredFeeMinor: gifts.coveredFeeMinor,
  method: gifts.method,
  channel: gifts.channel,
  anonymous: gifts.anonymous,
  note: gifts.note,
  sharedPaymentId: gifts.sharedPaymentId,
  givenFor: gifts.givenFor,
  memberNumber: gifts.memberNumber,
  entryId: gifts.entryId,
  hasOwner: sql<boolean>`${gifts.ownerId} is not null`,
  churchName: churches.name,
  payer: people.name,
  rollName: orNull(rollEntries.name),
  rollNumber: orNull(rollEntries.memberNumber),
  paymentReference: orNull(payments.reference),
  paymentRefundedMinor: orNull(payments.refundedMinor),
  attemptMethod: orNull(attempts.method),
  attemptChannel: orNull(attempts.channel),
  lines: sql<[typeId: string, amountMinor: number, refundedMinor: number][]>`to_json(array(
    select json_build_array(offering_type_id, amount_minor, refunded_minor)
    from ${giftLines} where gift_id = ${gifts.id} order by position))`,
  siblingsRefundedMinor: sql<number | null>`case when ${gifts.sharedPaymentId} is not null then (
    select sum(refunded_minor)::bigint from gifts part join ${giftLines} on gift_id = part.id
    where part.shared_payment_id = ${gifts.sharedPaymentId} and part.id <> ${gifts.id}) end`,
  // A refund is of the one gift that it was asked of, or else of all that its payment pays.
  refundOpen: sql<boolean>`exists (select from ${refunds} where ${REFUND_IS_OPEN}
    and payment_id = ${payments.id} and coalesce(part_id, ${gifts.id}) = ${gifts.id})`,
  giftCount: figure('gift_count'),
  receivedInRange: figure('received_minor'),
  refundedInRange: figure('refunded_minor'),
  givingInRange: figure('giving_minor'),
  coveredFeesInRange: figure('covered_fees_minor'),
  feesInRange: figure('fees_minor'),
  netInRange: figure('net_minor'),
};

type Row = RowOf<typeof FIELDS> & { named: boolean };

function giverOf(row: Row): NonNullable<ChurchGift['giver']> {
  const { givenFor, entryId } = row;
  return {
    name: row.rollName ?? (givenFor ? (givenFor.name ?? null) : row.payer),
    member_number: row.rollNumber ?? row.memberNumber,
    is_member: entryId !== null || (row.hasOwner && !givenFor),
    member_id: entryId ?? undefined,
  };
}

function summaryOf(row: Row, typeNames: Map<string, Names>): GiftSummary {
  const { named, lines, attemptMethod, paymentReference } = row;
  return {
    _id: row.id,
    reference: row.reference,
    gift_day: row.giftDay,
    posted_day: row.postedDay,
    status: row.status,
    currency: row.currency,
    church: { name: row.churchName },
    lines: lines.map(([typeId, amountMinor]) => ({
      names: typeNames.get(typeId) ?? { en: '' },
      amount_minor: amountMinor,
    })),
    total_minor: row.givingMinor + row.coveredFeeMinor,
    refunded_minor: refundedMinorOf(row, {
      payment: row.paymentRefundedMinor,
      ownLines: sum(lines.map((line) => line[2])),
      siblingsLines: row.siblingsRefundedMinor ?? 0,
    }),
    refund_open: row.refundOpen,
    in_range: {
      gift_count: row.giftCount,
      received_minor: row.receivedInRange,
      refunded_minor: row.refundedInRange,
      giving_minor: row.givingInRange,
      covered_fees_minor: row.coveredFeesInRange,
      fees_minor: row.feesInRange,
      net_minor: row.netInRange,
    },
    method: {
      kind: attemptMethod
        ? methodKindOf({ method: attemptMethod, channel: row.attemptChannel })
        : (row.method as DirectMethod),
    },
    channel: row.channel ?? undefined,
    anonymous: row.anonymous,
    giver: named ? giverOf(row) : null,
    paid_with:
      paymentReference !== null && row.sharedPaymentId !== null
        ? { reference: paymentReference, payer: named && row.givenFor ? row.payer : undefined }
        : undefined,
    note: (named && row.note) || undefined,
  };
}

/** In any order. `range` says which of a gift's entries count in its figures. */
export async function summarizeGifts(
  db: Db,
  ids: string[],
  visibility: GiverVisibility,
  range: TotalsFilter,
): Promise<GiftSummary[]> {
  const rows = await selectRows(
    db,
    { ...FIELDS, named: isNamed(visibility) },
    sql`${gifts}
      join ${churches} on ${churches.id} = ${gifts.churchId}
      join ${people} on ${people.id} = ${gifts.personId}
      left join ${rollEntries} on ${rollEntries.id} = ${gifts.entryId}
      left join ${payments} on ${payments.id} = ${PAYMENT_OF_GIFT}
      left join ${attempts} on ${SHOWN_ATTEMPT}
      cross join lateral (${giftFigures(gifts.id, range)}) figures
      where ${inIds(gifts.id, ids)}`,
  );
  const typeIds = new Set<string>();
  for (const { lines } of rows) for (const [typeId] of lines) typeIds.add(typeId);
  const types = await selectRows(
    db,
    { id: offeringTypes.id, names: offeringTypes.names },
    sql`${offeringTypes} where ${inIds(offeringTypes.id, [...typeIds])}`,
  );
  const typeNames = new Map(types.map(({ id, names }) => [id, names]));
  return rows.map((row) => summaryOf(row, typeNames));
}
