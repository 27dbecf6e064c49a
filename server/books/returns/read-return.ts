import { and, eq, inArray, lte } from 'drizzle-orm';
import type { MonthlyReturn } from '#common/books/api/returns.ts';
import { addUp, RETURN_FIGURES } from '#common/books/returns/figures.ts';
import { weeksOf } from '#common/books/returns/months.ts';
import type { Language } from '#common/platform/languages.ts';
import { churchSummary, type Place } from '#server/churches/core/find-church.ts';
import { staffOf } from '#server/identity/core/church-staff.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { Principal } from '#server/platform/principal.ts';
import { counts } from '../core/tables/counts.ts';
import { monthsOf, type AssemblyMonth } from './assembly-months.ts';
import { managesReturnsAbove, managesReturnsAt, seesPlace, type Assembly } from './assembly.ts';
import { fillLines, givenIn, readPosted, type Posted } from './fill-return.ts';
import { churchesById, peopleNamed, rowsByType } from './lookups.ts';
import { doubleCountedWeeks, paperWeeksOf } from './paper-weeks.ts';
import { duesOf, signedLines, type ReturnLine } from './return-lines.ts';
import { sharesFor } from './share-rules.ts';

export interface WholeReturn extends AssemblyMonth {
  posted: Posted[];
  lines: ReturnLine[];
  /** The latest signed month but this one. */
  otherSigned: AssemblyMonth | undefined;
}

export async function getWholeReturn(
  ctx: LocalContext,
  assembly: Assembly,
  month: string,
): Promise<WholeReturn> {
  const { months } = await monthsOf(ctx, assembly);
  const found = months.find((each) => each.month === month && each.status !== 'not_due');
  if (!found) throw new ApiError('return_not_found', { field: 'month' });
  const posted = await readPosted(ctx.db, assembly.church, found);
  const lines =
    found.stored?.status === 'signed'
      ? await signedLines(ctx.db, [found.stored.id])
      : fillLines(posted, found.rule, assembly.place);
  const otherSigned = months.findLast((each) => each !== found && each.status === 'signed');
  return { ...found, posted, lines, otherSigned };
}

export function versionOfLines(lines: ReturnLine[]): string {
  const texts = lines.map((line) =>
    [
      line.districtId,
      line.offeringTypeId,
      ...RETURN_FIGURES.map((name) => line[`${name}_minor`]),
    ].join(' '),
  );
  return versionOf(texts.toSorted());
}

/** A level above signs only for an assembly that is on paper, or has nobody to do it. */
export async function maySign(
  db: Db,
  principal: Principal,
  { place }: Assembly,
  { lines }: WholeReturn,
): Promise<boolean> {
  if (managesReturnsAt(principal, place.churchId)) return true;
  return (
    lines.every((line) => managesReturnsAbove(principal, line)) &&
    (lines.some((line) => line.paper_minor > 0) ||
      (await staffOf(db, place.churchId, 'manage_returns')).length === 0)
  );
}

export function maySendBack(principal: Principal, { lines }: WholeReturn): boolean {
  return lines.some((line) => managesReturnsAbove(principal, line));
}

export function hasLaterSigned({ month, otherSigned }: WholeReturn): boolean {
  return otherSigned !== undefined && otherSigned.month > month;
}

export async function readReturn(
  ctx: LocalContext,
  assembly: Assembly,
  month: string,
  principal: Principal,
  language: Language,
): Promise<MonthlyReturn> {
  const { db } = ctx;
  const { church, place } = assembly;
  const whole = await getWholeReturn(ctx, assembly, month);
  const { from, to, status, stored, rule, waitsFor } = whole;
  const isSeen = (each: Place): boolean => seesPlace(principal, each);
  const posted = whole.posted.filter(isSeen);
  const lines = whole.lines.filter(isSeen);
  const dues = duesOf(lines);
  const receiver = await churchesById(
    db,
    dues.map(({ receiverId }) => receiverId),
  );
  const doubled = (await doubleCountedWeeks(db, church.id, whole)).filter(isSeen);
  const paper = await paperWeeksOf(db, church.id, whole, doubled);
  const nameOf = await peopleNamed(db, [
    stored?.signedBy ?? null,
    stored?.sentBackBy ?? null,
    ...paper.map(({ enteredBy }) => enteredBy),
  ]);
  return {
    church: churchSummary(church),
    month,
    from,
    to,
    status,
    currency: church.currency,
    fee_basis: rule.feeBasis,
    partial: lines.length < whole.lines.length,
    weeks: weeksOf(whole).map((week) => ({
      ...week,
      ...givenIn(posted.filter(({ late, day }) => !late && week.from <= day && day <= week.to)),
    })),
    corrections: givenIn(posted.filter(({ late }) => late)),
    types: (await rowsByType(db, lines, language)).map((row) => ({
      ...row,
      shares: sharesFor(rule, row.offering_type_id),
    })),
    total: addUp(RETURN_FIGURES, lines),
    dues: dues.map(({ receiverId, amountMinor }) => ({
      receiver: churchSummary(receiver(receiverId)),
      amount_minor: amountMinor,
    })),
    paper_weeks: paper.filter(isSeen).map((week) => ({
      _id: week.id,
      sunday: week.sunday,
      total_minor: week.totalMinor,
      entered_by: nameOf(week.enteredBy),
      reversal_reason: week.reversalReason,
    })),
    doubled_weeks: doubled.map((week) => ({ from: week.from, to: week.to })),
    doubled_reason: stored?.doubledReason || null,
    signed:
      stored?.status === 'signed'
        ? { by: nameOf(stored.signedBy), at: stored.signedAt.toISOString() }
        : null,
    sent_back: stored?.sentBackAt
      ? {
          by: nameOf(stored.sentBackBy),
          at: stored.sentBackAt.toISOString(),
          reason: stored.sentBackReason ?? '',
        }
      : null,
    unconfirmed_counts:
      status === 'signed'
        ? 0
        : await db.$count(
            counts,
            and(
              eq(counts.churchId, church.id),
              inArray(counts.status, ['draft', 'submitted']),
              lte(counts.day, to),
            ),
          ),
    waits_for: waitsFor,
    may: {
      sign:
        (status === 'due' || status === 'sent_back') &&
        waitsFor === null &&
        (await maySign(db, principal, assembly, whole)),
      send_back: status === 'signed' && !hasLaterSigned(whole) && maySendBack(principal, whole),
      enter_paper: managesReturnsAbove(principal, place),
    },
    version: versionOfLines(lines),
  };
}
