import { sql, type SQL } from 'drizzle-orm';
import { exportShareBalances, type ShareBalances } from '#common/books/api/remittances.ts';
import type { Branch } from '#common/books/api/return-fields.ts';
import { addUp, BALANCE_FIGURES, type BalanceFigures } from '#common/books/returns/figures.ts';
import type { ReceiverLevel } from '#common/books/returns/shares.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { groupBy } from '#common/platform/group-by.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { ancestryOf, churchSummary } from '#server/churches/core/find-church.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, queryRows, type Db } from '#server/platform/db/database.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import {
  column,
  exportArray,
  fileName,
  type ExportColumn,
} from '#server/platform/lists/export-list.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { currenciesOf } from '../core/read-totals.ts';
import { managesReturnsAt } from './assembly.ts';
import { branchesOf, churchesById } from './lookups.ts';
import { branchUnder, PLACED_ASSEMBLIES, inChurchScopeSql } from './place-sql.ts';

const BALANCE_SUMS = sql`sum(opening_minor)::bigint as opening_minor,
  sum(opening_minor + shares_minor)::bigint as due_minor,
  sum(paid_minor)::bigint as paid_minor, sum(pending_minor)::bigint as pending_minor,
  sum(opening_minor + shares_minor - paid_minor)::bigint as outstanding_minor`;

/**
 * The share accounts in scope. An account lies where its assembly does, unless the assembly has left the
 * receiver: then it stays with the receiver, and comes through no level in between.
 */
function accountsIn(churchScope: ChurchScope, owedTo: ReceiverLevel | undefined): SQL {
  const ofLevel = owedTo === undefined ? sql`` : sql`and level = ${owedTo}`;
  // The headquarters reaches every receiver, so there it is quicker to begin with the few that were left.
  const fewFirst = churchScope.church.level === 'hq' ? sql`offset 0` : sql``;
  return sql`(select * from (
    select a.*, here.district_id, here.area_id, here.hq_id,
      case a.receiver_id when here.district_id then 'district' when here.area_id then 'area' else 'hq' end as level
    from share_accounts a join ${PLACED_ASSEMBLIES} here using (church_id)
    where a.receiver_id in (here.district_id, here.area_id, here.hq_id)
    union all
    select a.*, r.district_id, r.area_id, r.hq_id, r.level
    from (
      select a.* from share_accounts a join ${PLACED_ASSEMBLIES} here using (church_id)
      where a.receiver_id not in (here.district_id, here.area_id, here.hq_id) ${fewFirst}
    ) a join churches r on r.id = a.receiver_id
  ) placed where ${inChurchScopeSql(churchScope)} ${ofLevel})`;
}

type Summed = BalanceFigures & { currency: Currency; key: string };

/** The levels above an assembly, and any other that it has an account with, from the bottom up. */
async function receiversOf(
  db: Db,
  church: Church,
  ids: string[],
  principal: Principal,
): Promise<(Branch & { currency: Currency; mayEdit: boolean })[]> {
  const line = idsOf((await ancestryOf(db, church.id)).slice(0, -1));
  const all = [...new Set([...line.toReversed(), ...ids])];
  const receiver = await churchesById(db, all);
  return all.map((id) => ({
    ...churchSummary(receiver(id)),
    currency: church.currency,
    can_open: line.includes(id),
    mayEdit:
      line.includes(id) && managesReturnsAt(principal, ...line.slice(0, line.indexOf(id) + 1)),
  }));
}

export async function readShareBalances(
  db: Db,
  churchScope: ChurchScope,
  owedTo: ReceiverLevel | undefined,
  principal: Principal,
): Promise<ShareBalances> {
  const { church } = churchScope;
  const isAssembly = church.level === 'assembly';
  const key = isAssembly ? sql`receiver_id` : sql`coalesce(${branchUnder(church)}, church_id)`;
  const sums = await queryRows<Summed>(
    db,
    sql`select currency, ${key} as key, ${BALANCE_SUMS} from ${accountsIn(churchScope, owedTo)} found group by 1, 2`,
  );
  const keys = sums.map((row) => row.key);
  const listed = isAssembly
    ? (await receiversOf(db, church, keys, principal)).filter(
        ({ level }) => level === (owedTo ?? level),
      )
    : (await branchesOf(db, church, keys)).map((each) => ({ ...each, mayEdit: false }));
  const byKey = groupBy(sums, (row) => `${row.currency} ${row.key}`);
  return {
    currencies: currenciesOf(church, [...sums, ...listed]).map((currency) => {
      const rows = listed.flatMap(({ mayEdit, currency: own, ...named }) => {
        const found = byKey.get(`${currency} ${named._id}`) ?? [];
        const isListed = named.can_open
          ? own === currency || found.length > 0
          : found.some((row) => row.due_minor !== 0 || row.paid_minor + row.pending_minor !== 0);
        return isListed
          ? { ...addUp(BALANCE_FIGURES, found), church: named, can_set_arrears: mayEdit }
          : [];
      });
      return { currency, total: addUp(BALANCE_FIGURES, rows), rows };
    }),
  };
}

type AccountRow = BalanceFigures & {
  currency: Currency;
  name: string;
  code: string;
  receiver: string;
};

export async function exportBalances(
  ctx: LocalContext,
  churchScope: ChurchScope,
  query: ParsedInput<typeof exportShareBalances>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const t = translatorFor(query.language ?? caller.language);
  const rows = await queryRows<AccountRow>(
    ctx.db,
    sql`select found.currency, own.name, own.code, receiver.name as receiver, ${BALANCE_SUMS}
      from ${accountsIn(churchScope, query.owed_to)} found
      join churches own on own.id = church_id join churches receiver on receiver.id = receiver_id
      group by 1, own.id, receiver.id order by own.name, own.code, receiver.name`,
  );
  await auditExport(ctx, caller, 'returns', churchScope.church.id, query);
  const columns: ExportColumn<AccountRow>[] = [
    column(t('staff.level.assembly'), 30, (row) => row.name),
    column(t('returns.code'), 12, (row) => row.code),
    column(t('returns.owed_to'), 30, (row) => row.receiver),
    column(t('documents.currency'), 10, (row) => row.currency),
    ...BALANCE_FIGURES.map((name): ExportColumn<AccountRow> =>
      column(t(`returns.balance.${name}`), 16, (row) => ({
        minor: row[`${name}_minor`],
        currency: row.currency,
      })),
    ),
  ];
  const name = fileName(t('returns.file_balances'), churchScope.church.code, {
    to: todayAt(ctx, churchScope.church),
  });
  return exportArray({ name, format: query.format, columns }, rows);
}
