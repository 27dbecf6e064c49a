import { and, desc, eq, sql } from 'drizzle-orm';
import { saveShareRule, type RuleBook, type RuleTerms } from '#common/books/api/share-rules.ts';
import { gapMonths, ruleIn, ruleToEnd, shiftMonth } from '#common/books/returns/months.ts';
import {
  formatPercent,
  weightsOf,
  WHOLE_BASIS_POINTS,
  type Shares,
} from '#common/books/returns/shares.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { sum } from '#common/platform/money/split.ts';
import { typesToFilterBy } from '#server/churches/core/accepted-types.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { getChurch, churchSummary, placeOf } from '#server/churches/core/find-church.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { assertVersion, versionOf } from '#server/platform/lists/versions.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { returns, shareRules, type ShareRule } from '../core/tables/returns.ts';
import { managesReturnsAt } from './assembly.ts';

type RuleRequest = ParsedInput<typeof saveShareRule>['body'];

const rulesKey = (hqId: string): string => `share-rules:${hqId}`;

export function rulesOf(db: Db, hqId: string | null): Promise<ShareRule[]> {
  if (hqId === null) return Promise.resolve([]);
  return db
    .select()
    .from(shareRules)
    .where(eq(shareRules.hqId, hqId))
    .orderBy(desc(shareRules.fromMonth));
}

/** Keeps the rules as they are until the transaction ends. Any number of assemblies can hold it at once. */
export async function lockRulesShared(tx: Db, hqId: string): Promise<void> {
  await tx.execute(
    sql`select pg_advisory_xact_lock_shared(hashtextextended(${rulesKey(hqId)}, 0))`,
  );
}

export function sharesFor({ typeShares, defaultShares }: ShareRule, typeId: string | null): Shares {
  return typeShares.find((each) => each.offering_type_id === typeId) ?? defaultShares;
}

async function fixedThrough(db: Db, hqId: string): Promise<string | null> {
  const [latest] = await db
    .select({ month: returns.month })
    .from(returns)
    .where(and(eq(returns.hqId, hqId), eq(returns.status, 'signed')))
    .orderBy(desc(returns.month))
    .limit(1);
  return latest?.month ?? null;
}

/** Shares are in the order of `types`, and those of a type that has been removed are left out. */
function termsOf(rule: ShareRule, types: { _id: string }[]): RuleTerms {
  return {
    from_month: rule.fromMonth,
    to_month: rule.toMonth,
    closing: rule.closing,
    fee_basis: rule.feeBasis,
    default_shares: rule.defaultShares,
    type_shares: types.flatMap(({ _id }) =>
      rule.typeShares.filter((each) => each.offering_type_id === _id),
    ),
    note: rule.note,
  };
}

export async function readRuleBook(
  db: Db,
  { church }: ChurchScope,
  principal: Principal,
): Promise<RuleBook> {
  const { hqId } = await placeOf(db, church.id);
  const types = await typesToFilterBy(db);
  return {
    headquarters: hqId === null ? null : churchSummary(await getChurch(db, hqId)),
    can_edit: church.id === hqId && managesReturnsAt(principal, hqId),
    fixed_through: hqId === null ? null : await fixedThrough(db, hqId),
    offering_types: types,
    data: (await rulesOf(db, hqId)).map((rule) => {
      const terms = termsOf(rule, types);
      return { ...terms, _id: rule.id, version: versionOf(terms) };
    }),
  };
}

function refuseBadTerms(sent: RuleTerms, types: { _id: string }[]): void {
  if (sent.to_month !== null && sent.to_month < sent.from_month)
    throw new ApiError('end_before_start', { field: 'to_month' });
  const unknown = sent.type_shares.findIndex(
    (each) => !types.some(({ _id }) => _id === each.offering_type_id),
  );
  if (unknown >= 0)
    throw new ApiError('offering_type_not_accepted', {
      field: `type_shares.${unknown}.offering_type_id`,
    });
  const details = [
    ...sent.type_shares.map((each, index) => [`type_shares.${index}`, each] as const),
    ['default_shares', sent.default_shares] as const,
  ].flatMap(([field, each]) => {
    const total = sum(weightsOf(each));
    return total === WHOLE_BASIS_POINTS
      ? []
      : { field, message: `The shares add up to ${formatPercent(total)}, not 100%` };
  });
  if (details.length > 0) throw new ApiError('shares_not_whole', { details });
}

function refuseOverlap(rule: ShareRule, others: ShareRule[]): void {
  const other = others.find(
    (each) => ruleIn([each], rule.fromMonth) ?? ruleIn([rule], each.fromMonth),
  );
  if (!other) return;
  const field = other.fromMonth <= rule.fromMonth ? 'from_month' : 'to_month';
  const message = `Another rule holds from ${other.fromMonth} ${other.toMonth === null ? 'on' : `to ${other.toMonth}`}`;
  throw new ApiError('rules_overlap', { details: [{ field, message }] });
}

/** What is posted in a month with no rule is in no return. */
function refuseNewGap(rule: ShareRule, others: ShareRule[], before: ShareRule[]): void {
  const known = new Set(gapMonths(before));
  const month = gapMonths([rule, ...others]).find((each) => !known.has(each));
  if (month === undefined) return;
  const field = month < rule.fromMonth ? 'from_month' : 'to_month';
  throw new ApiError('rules_gap', {
    details: [{ field, message: `No rule would hold in ${month}` }],
  });
}

interface RuleDesk {
  rules: ShareRule[];
  types: { _id: string }[];
  /** Stores a new or changed rule, or with no `after` removes one. */
  write: (before: ShareRule | undefined, after: ShareRule | undefined) => Promise<void>;
}

function changeRules(
  ctx: LocalContext,
  { church: hq }: ChurchScope,
  caller: SignedInCaller,
  change: (desk: RuleDesk, db: Db) => Promise<void>,
): Promise<void> {
  if (hq.level !== 'hq') throw new ApiError('headquarters_only');
  return inTransaction(ctx, async (tx) => {
    const { db } = tx;
    await lockKey(db, rulesKey(hq.id));
    const types = await typesToFilterBy(db);
    const fixed = await fixedThrough(db, hq.id);
    const whileFixed = (rule: ShareRule | undefined): string | undefined => {
      if (!rule || fixed === null || rule.fromMonth > fixed) return undefined;
      const toMonth = ruleIn([rule], fixed) ? fixed : rule.toMonth;
      return versionOf(termsOf({ ...rule, toMonth, note: null }, types));
    };
    const write: RuleDesk['write'] = async (before, after) => {
      if (whileFixed(before) !== whileFixed(after)) throw new ApiError('rule_in_use');
      if (after)
        await db
          .insert(shareRules)
          .values(after)
          .onConflictDoUpdate({ target: shareRules.id, set: after });
      else if (before) await db.delete(shareRules).where(eq(shareRules.id, before.id));
      await auditStaff(tx, caller, {
        action: `share_rule.${before ? (after ? 'changed' : 'removed') : 'added'}`,
        subjectId: (after ?? before)?.id ?? hq.id,
        churchId: hq.id,
        before: before && termsOf(before, types),
        after: after && termsOf(after, types),
      });
    };
    await change({ rules: await rulesOf(db, hq.id), types, write }, db);
    await publishToChurches(tx, [hq.id]);
  });
}

export function saveRule(
  ctx: LocalContext,
  churchScope: ChurchScope,
  id: string,
  sent: RuleRequest,
  caller: SignedInCaller,
): Promise<void> {
  const rule: ShareRule = {
    id,
    hqId: churchScope.church.id,
    fromMonth: sent.from_month,
    toMonth: sent.to_month,
    closing: sent.closing,
    feeBasis: sent.fee_basis,
    defaultShares: sent.default_shares,
    typeShares: sent.type_shares,
    note: sent.note,
  };
  return changeRules(ctx, churchScope, caller, async ({ rules, types, write }, db) => {
    refuseBadTerms(sent, types);
    const before = rules.find((each) => each.id === id);
    if (before) {
      if (versionOf(termsOf(before, types)) === versionOf(termsOf(rule, types))) return;
      assertVersion(sent.version ?? '', termsOf(before, types));
    } else if (
      sent.version !== undefined ||
      (await db.$count(shareRules, eq(shareRules.id, id))) > 0
    ) {
      throw new ApiError('rule_not_found');
    }
    const others = rules.filter((each) => each !== before);
    const previous = sent.end_previous
      ? ruleToEnd(others, rule.fromMonth, before?.fromMonth)
      : undefined;
    const ended = previous && { ...previous, toMonth: shiftMonth(rule.fromMonth, -1) };
    const neighbours = others.map((each) => (ended && each === previous ? ended : each));
    refuseOverlap(rule, neighbours);
    refuseNewGap(rule, neighbours, rules);
    if (ended) await write(previous, ended);
    await write(before, rule);
  });
}

export function removeRule(
  ctx: LocalContext,
  churchScope: ChurchScope,
  id: string,
  caller: SignedInCaller,
): Promise<void> {
  return changeRules(ctx, churchScope, caller, async ({ rules, write }) => {
    const rule = rules.find((each) => each.id === id);
    if (!rule) throw new ApiError('rule_not_found');
    await write(rule, undefined);
    const previous = ruleIn(rules, shiftMonth(rule.fromMonth, -1));
    if (previous) await write(previous, { ...previous, toMonth: rule.toMonth });
  });
}
