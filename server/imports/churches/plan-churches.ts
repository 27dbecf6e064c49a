import { eq } from 'drizzle-orm';
import { CHURCH_LEVELS, type ChurchLevel } from '#common/churches/church-levels.ts';
import type { ImportOutcome } from '#common/imports/imports.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { createCodeGenerator } from '#server/churches/core/church-codes.ts';
import { DEFAULT_LOCALE, NO_DETAILS } from '#server/churches/core/church-fields.ts';
import { unclaimedWithBooks } from '#server/churches/core/church-store.ts';
import { cachedBanks } from '#server/churches/core/find-banks.ts';
import { bankFinder } from '#server/churches/core/match-bank.ts';
import { NO_SETUP, setupIn } from '#server/churches/core/setup-store.ts';
import { churches, churchRunItems, churchSetups } from '#server/churches/core/tables/churches.ts';
import { administratorsOf } from '#server/identity/church-users/administrators.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { inSlices } from '#server/platform/give-way.ts';
import { allRegions } from '#server/platform/places/places.ts';
import type { ImportPlan, PlanRequest } from '../core/import-kind.ts';
import { RowRefusal, type ChurchColumns, type ChurchValues } from './church-columns.ts';
import { DraftTree, type Drafted } from './draft-tree.ts';
import { fillChurch, isSetupChanged, outcomeOf, type Known } from './fill-church.ts';
import { findImportWarnings } from './import-warnings.ts';
import { placeRow, type Placing } from './place-row.ts';
import { saveChurches } from './save-churches.ts';

async function loadTree(db: Db): Promise<DraftTree> {
  const tree = new DraftTree();
  const setups = new Map(
    (await db.select().from(churchSetups)).map((each) => [each.churchId, setupIn(each)]),
  );
  for await (const batch of inSlices(await db.select().from(churches))) {
    for (const church of batch) {
      const setupBefore = setups.get(church.id) ?? NO_SETUP;
      tree.add({ before: church, after: { ...church }, setupBefore, setup: { ...setupBefore } });
    }
  }
  return tree;
}

async function loadKnown(db: Db): Promise<Known> {
  return {
    regions: new Map((await allRegions(db)).map(({ _id, name }) => [foldName(name), _id])),
    bankFinders: new Map(
      [...(await cachedBanks(db))].map(([currency, banks]) => [currency, bankFinder(banks)]),
    ),
    administrators: groupBy(await administratorsOf(db), ({ churchId }) => churchId),
  };
}

function placingIn(
  tree: DraftTree,
  { ids }: LocalContext,
  rows: PlanRequest<ChurchColumns>['rows'],
): Placing {
  const codeFor = createCodeGenerator([
    ...[...tree.nodes.values()].map(({ after }) => after.code),
    ...rows.flatMap(({ values }) => values.code ?? []),
  ]);
  return {
    tree,
    create(parent, level, { name, code = codeFor(name), town = null }) {
      const { currency, timeZone } = parent?.after ?? DEFAULT_LOCALE;
      const after: Drafted = {
        ...NO_DETAILS,
        id: ids.uuid(),
        parentId: parent?.after.id ?? null,
        level,
        name,
        code,
        town,
        currency,
        timeZone,
        status: 'unclaimed',
        payoutAccount: null,
      };
      return tree.add({ before: null, after, setupBefore: NO_SETUP, setup: { ...NO_SETUP } });
    },
  };
}

/** Rows may come in any order: they are taken from the top of the tree down. */
export async function planChurches(
  ctx: LocalContext,
  { rows, present, caller, refuse }: PlanRequest<ChurchColumns>,
): Promise<ImportPlan> {
  const tree = await loadTree(ctx.db);
  const known = await loadKnown(ctx.db);
  const placing = placingIn(tree, ctx, rows);
  const waiting = await ctx.db
    .select({ id: churchRunItems.subjectId })
    .from(churchRunItems)
    .where(eq(churchRunItems.status, 'pending'));
  const inRun = new Set(idsOf(waiting));
  const withBooks = await unclaimedWithBooks(ctx.db);

  function levelOf(values: ChurchValues): ChurchLevel | undefined {
    const listed = values.code === undefined ? undefined : tree.withCode(values.code)?.after.level;
    const isPlaced = (values.parent ?? values.district) !== undefined;
    // A name with nothing beside it, in a file that has more, is as likely a heading or a total.
    const isChurch =
      isPlaced || present.size === 1 || (!present.has('level') && Object.keys(values).length > 1);
    return values.level ?? listed ?? (isChurch ? 'assembly' : undefined);
  }

  function take(
    row: number,
    name: string,
    level: ChurchLevel | undefined,
    values: ChurchValues,
  ): ImportOutcome {
    if (level === undefined)
      throw new RowRefusal(
        (['level', 'district', 'parent'] as const).find((each) => present.has(each)) ?? 'level',
        'needed',
      );
    const node = placeRow(placing, level, name, values);
    node.row = row;
    fillChurch(node, values, known);
    const outcome = outcomeOf(node);
    if (outcome !== 'changed') return outcome;
    const { id, currency } = node.after;
    if (caller && !caller.principal.ability.can('Church:CanUpdate', { _id: id }))
      throw new RowRefusal('name', 'not_allowed');
    if (inRun.has(id) && (isSetupChanged(node) || currency !== node.before?.currency))
      throw new RowRefusal('name', 'being_approved');
    if (withBooks.has(id) && currency !== node.before?.currency)
      throw new RowRefusal('currency', 'already_live');
    return outcome;
  }

  const depth = (level: ChurchLevel = 'assembly'): number => CHURCH_LEVELS.indexOf(level);
  const topDown = rows
    .map((each) => ({ ...each, level: levelOf(each.values) }))
    .sort((one, other) => depth(one.level) - depth(other.level));
  const outcomes = new Map<number, ImportOutcome>();
  for await (const batch of inSlices(topDown)) {
    for (const { row, level, values } of batch) {
      try {
        if (values.name !== undefined) outcomes.set(row, take(row, values.name, level, values));
      } catch (error) {
        if (!(error instanceof RowRefusal)) throw error;
        refuse(row, error.column, error.flaw);
      }
    }
  }

  const counts = { added: 0, changed: 0, unchanged: 0 };
  const touched = [...tree.nodes.values()].filter(
    ({ row, before }) => row !== undefined || !before,
  );
  for (const node of touched) counts[outcomeOf(node)] += 1;
  return {
    outcomes,
    counts,
    cautions: await findImportWarnings(ctx.db, tree, { present, refuse }),
    save: (tx) =>
      saveChurches(
        tx,
        touched.filter((node) => outcomeOf(node) !== 'unchanged'),
        caller,
      ),
  };
}
