import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import { foldName } from '#common/fold-name.ts';
import { MAX_NAME_LENGTH } from '#common/gifts.ts';
import type { ImportCaution, ImportOutcome } from '#common/imports.ts';
import { MAX_GROUPS_EACH, type RollStatus } from '#common/roll.ts';
import type { LocalContext } from '../../../context.ts';
import { inBatches } from '../../../db/batches.ts';
import type { Db } from '../../../db/database.ts';
import { groupKey, groupNamesOf, joinGroups, type Joining } from '../../people/church-groups.ts';
import { addHouseholds, newHousehold } from '../../people/household-store.ts';
import { betterBirth, nameKey, surelyDiffer } from '../../people/likeness.ts';
import { addEntries, changeEntry, newEntry, saveEntries } from '../../people/roll-store.ts';
import { groups, households, type HouseholdRow, type RollEntry } from '../../people/tables.ts';
import { Flaw, type ImportPlan, type PlanRequest } from '../import-kind.ts';
import { labelOf, matchMembers, type Match } from './match-members.ts';
import { fullName, groupNamesIn, type MemberColumns } from './member-columns.ts';
import { indexRoll, type MemberRow } from './roll-index.ts';

/** The line that sums a list up, which is nobody. */
const TOTAL_LINE =
  /^(?:grand |sub ?)?(?:totals?|summe|gesamt|anzahl|count)(?: (?:members|mitglieder|membres|membros))?(?: \d+)?$/u;

interface FullRow extends MemberRow {
  status?: RollStatus;
  groupNames: string[];
}

function flawOf({
  details: { name },
  groupNames,
}: FullRow): [keyof MemberColumns, Flaw] | undefined {
  if (name === '') return ['name', new Flaw('needed')];
  if (name.length > MAX_NAME_LENGTH) return ['name', new Flaw('too_long', String(MAX_NAME_LENGTH))];
  if (!/\p{L}/u.test(name) || name.includes('@') || TOTAL_LINE.test(foldName(name)))
    return ['name', new Flaw('not_a_name')];
  if (groupNames.length > MAX_GROUPS_EACH)
    return ['groups', new Flaw('too_many_groups', String(MAX_GROUPS_EACH))];
  if (groupNames.some(({ length }) => length > MAX_NAME_LENGTH))
    return ['groups', new Flaw('too_long', String(MAX_NAME_LENGTH))];
  return undefined;
}

async function readMembers(
  { rows, present, refuse }: PlanRequest<MemberColumns>,
  knownGroups: Set<string>,
): Promise<FullRow[]> {
  const nameColumn =
    (['name', 'last_name'] as const).find((key) => present.has(key)) ?? 'first_name';
  const read: FullRow[] = [];
  for await (const batch of inBatches(rows)) {
    for (const { row, values } of batch) {
      const {
        member_number: memberNumber = null,
        phone = null,
        email = null,
        sex = null,
        born_on: bornOn = null,
        household = null,
      } = values;
      const name = fullName(values);
      const details = {
        name,
        memberNumber,
        phone,
        email,
        sex,
        bornOn,
        household,
        otherPhone: null,
        sourceId: null,
      };
      const each = {
        row,
        details,
        key: nameKey(name),
        status: values.status,
        groupNames: groupNamesIn(values.groups, knownGroups),
      };
      const [column, flaw] = flawOf(each) ?? [];
      if (column && flaw) refuse(row, column === 'name' ? nameColumn : column, flaw);
      else read.push(each);
    }
  }
  return read;
}

/** A filled cell replaces its value, and a blank one erases nothing. */
function filledFrom(
  entry: RollEntry,
  { details, status }: FullRow,
  householdId?: string,
): RollEntry {
  return changeEntry(entry, {
    name: details.name,
    memberNumber: entry.memberNumber ?? details.memberNumber,
    phone: details.phone ?? undefined,
    email: details.email ?? undefined,
    sex: details.sex ?? undefined,
    bornOn: betterBirth(details.bornOn, entry.bornOn),
    householdId,
    status,
  });
}

async function groupsOfMatched(
  db: Db,
  churchId: string,
  personIds: string[],
): Promise<Map<string, string[]>> {
  const all = new Map<string, string[]>();
  for await (const batch of inBatches(personIds, 2000))
    for (const [personId, names] of await groupNamesOf(db, churchId, batch))
      all.set(personId, names);
  return all;
}

export async function planMembers(
  ctx: LocalContext,
  request: PlanRequest<MemberColumns>,
): Promise<ImportPlan> {
  const { db } = ctx;
  const churchId = churchOfImport(request.churchId);
  const known = await db
    .select({ name: groups.name })
    .from(groups)
    .where(eq(groups.churchId, churchId));
  const knownGroups = new Set(known.map(({ name }) => groupKey(name)));
  const rows = await readMembers(request, knownGroups);
  const index = await indexRoll(db, churchId, rows);
  const matches = await matchMembers(index, rows, request.refuse);
  const inGroups = await groupsOfMatched(
    db,
    churchId,
    rows.flatMap(({ row, groupNames }) =>
      groupNames.length > 0 ? (matches.get(row)?.entry.personId ?? []) : [],
    ),
  );

  const [added, changed, joining]: [RollEntry[], RollEntry[], Joining[]] = [[], [], []];
  const cautions: ImportPlan['cautions'] = [];
  const caution = (row: number, cause: ImportCaution, other: string): number =>
    cautions.push({ row, column: 'name', cause, other });
  const firstOfName = new Map<string, FullRow>();

  const homes = await db.select().from(households).where(eq(households.churchId, churchId));
  const homeIds = new Map(homes.map(({ searchName, id }) => [searchName, id]));
  const newHomes: HouseholdRow[] = [];

  function householdOf({ details: { household } }: FullRow): string | undefined {
    if (household === null) return undefined;
    if (!homeIds.has(groupKey(household))) {
      const home = newHousehold(ctx, churchId, household);
      newHomes.push(home);
      homeIds.set(home.searchName, home.id);
    }
    return homeIds.get(groupKey(household));
  }

  function add(each: FullRow): ImportOutcome {
    const { row, details, key, status, groupNames } = each;
    const entry = newEntry(ctx, churchId, ctx.ids.uuid(), {
      ...details,
      status,
      householdId: householdOf(each),
    });
    added.push(entry);
    joining.push({ personId: entry.personId, groupNames });
    const [onRoll, inFile] = [index.namesakeOf(each), firstOfName.get(key)];
    if (onRoll) caution(row, 'namesake', labelOf(onRoll.entry));
    else if (inFile && !surelyDiffer(details, inFile.details))
      caution(row, 'namesake_in_file', String(inFile.row));
    firstOfName.set(key, inFile ?? each);
    return 'added';
  }

  function update(each: FullRow, { entry, written, byNameAlone }: Match): ImportOutcome {
    // An old file must undo neither a merge nor a transfer.
    if (written !== entry || entry.transferredToId !== null) return 'unchanged';
    const filled = filledFrom(entry, each, householdOf(each));
    const isIn = new Set(inGroups.get(entry.personId)?.map(groupKey));
    const groupNames = each.groupNames.filter((name) => !isIn.has(groupKey(name)));
    if (groupNames.length === 0 && isDeepStrictEqual(filled, entry)) return 'unchanged';
    changed.push(filled);
    joining.push({ personId: entry.personId, groupNames });
    if (byNameAlone) caution(each.row, 'by_name_alone', labelOf(entry));
    return 'changed';
  }

  const outcomes = new Map<number, ImportOutcome>();
  const counts = { added: 0, changed: 0, unchanged: 0 };
  for await (const batch of inBatches(rows)) {
    for (const each of batch) {
      const match = matches.get(each.row);
      if (match === null) continue;
      const outcome = match ? update(each, match) : add(each);
      outcomes.set(each.row, outcome);
      counts[outcome] += 1;
    }
  }
  return {
    outcomes,
    counts,
    cautions,
    asKept: ({ first_name, middle_name, name, last_name, groups: cell, ...rest }) => ({
      ...rest,
      name: fullName({ first_name, middle_name, name, last_name }),
      groups: groupNamesIn(cell, knownGroups).join('; ') || undefined,
    }),
    async save(tx) {
      await addHouseholds(tx.db, newHomes);
      await saveEntries(tx.db, changed);
      await addEntries(tx.db, added);
      await joinGroups(tx, churchId, joining);
    },
  };
}

export function churchOfImport(churchId: string | null): string {
  if (churchId === null) throw new Error('A roll is imported into one church');
  return churchId;
}
