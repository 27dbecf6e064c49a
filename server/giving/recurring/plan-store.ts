import { and, asc, eq, sql, type SQL } from 'drizzle-orm';
import type { NewPlan } from '#common/giving/api/recurring.ts';
import { daysFrom } from '#common/giving/recurring/schedule.ts';
import type { AuditVerb } from '#common/platform/audit.ts';
import { formatDay } from '#common/platform/days.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { amountValues, type Notice } from '#server/identity/core/notify.ts';
import { hasDied } from '#server/members/core/may-contact.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { recordAudit, type AuditEntry } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import {
  planLines,
  planPeriods,
  plans,
  type PeriodRow,
  type PlanRow,
} from '../core/tables/recurring.ts';

export interface PlanWithChurch {
  plan: PlanRow;
  church: Church;
}

export type Actor = Pick<AuditEntry, 'personId' | 'address'>;

/** With `accountId`, another account's plan is refused as not found. */
export async function lockPlan(tx: Db, id: string, accountId?: string): Promise<PlanWithChurch> {
  const [plan] = await tx.select().from(plans).where(eq(plans.id, id)).for('no key update');
  if (!plan || (accountId ?? plan.accountId) !== plan.accountId) {
    throw new ApiError('plan_not_found', { field: 'id' });
  }
  return { plan, church: await getChurch(tx, plan.churchId) };
}

export function giverHasDied(db: Db, { plan }: PlanWithChurch): Promise<boolean> {
  return hasDied(db, { accountId: plan.accountId, entryId: plan.entryId });
}

export async function updatePlan(
  tx: LocalContext,
  { id }: PlanRow,
  changes: Partial<PlanRow>,
): Promise<PlanRow> {
  const revised = { ...changes, revision: sql`${plans.revision} + 1` };
  const plan = onlyRow(await tx.db.update(plans).set(revised).where(eq(plans.id, id)).returning());
  await publishChange(tx, 'giving', plan.accountId);
  return plan;
}

export function auditPlan(
  tx: LocalContext,
  { id, churchId }: PlanRow,
  what: AuditVerb,
  entry: Actor & Pick<AuditEntry, 'before' | 'after'>,
): Promise<void> {
  return recordAudit(tx, {
    action: `recurring_offering.${what}`,
    subjectId: id,
    churchId,
    ...entry,
  });
}

export function linesOf(db: Db, planId: string): Promise<NewPlan['lines']> {
  return db
    .select({ offering_type_id: planLines.offeringTypeId, amount_minor: planLines.amountMinor })
    .from(planLines)
    .where(eq(planLines.planId, planId))
    .orderBy(asc(planLines.position));
}

export async function writeLines(db: Db, planId: string, lines: NewPlan['lines']): Promise<void> {
  await db.delete(planLines).where(eq(planLines.planId, planId));
  await db.insert(planLines).values(
    lines.map((line, position) => ({
      planId,
      position,
      offeringTypeId: line.offering_type_id,
      amountMinor: line.amount_minor,
    })),
  );
}

export function atPeriod(planId: string, day: string): SQL | undefined {
  return and(eq(planPeriods.planId, planId), eq(planPeriods.day, day));
}

export async function findPeriod(
  db: Db,
  planId: string,
  day: string,
): Promise<PeriodRow | undefined> {
  const [period] = await db.select().from(planPeriods).where(atPeriod(planId, day));
  return period;
}

/** The plan's first date, from a day on, that is neither skipped nor given. */
export async function firstUnusedDay(
  db: Db,
  plan: PlanRow,
  from: string,
): Promise<string | undefined> {
  for (const day of daysFrom(plan, from)) if (!(await findPeriod(db, plan.id, day))) return day;
  return undefined;
}

/**
 * What the member's notifications say of a recurring offering. One that is about a gift of it
 * gives that gift's total, since the plan's may differ.
 */
export function noticeOfPlan(
  { plan, church }: PlanWithChurch,
  day?: string,
  totalMinor = plan.totalMinor,
): Notice {
  const values = { ...amountValues(totalMinor, plan.currency), church: church.name };
  return {
    values: day ? { ...values, date: formatDay(day) } : values,
    link: `/recurring-offering/${plan.id}`,
    entryId: plan.entryId,
  };
}
