import { eq, or, sql } from 'drizzle-orm';
import { foldName } from '#common/platform/fold-name.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { withoutLeadingZeros } from '#server/churches/core/match-bank.ts';
import { confirmedContact } from '#server/identity/core/contact.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { people } from '#server/members/core/tables/people.ts';
import { textList } from '#server/platform/db/batches.ts';
import type { Db } from '#server/platform/db/database.ts';
import { CellProblem, type ImportPlan, type PlanRequest } from '../core/import-kind.ts';
import type { ChurchColumns } from './church-columns.ts';
import { DraftTree, type Drafted, type DraftNode } from './draft-tree.ts';
import { isSetupChanged } from './fill-church.ts';

type Caution = ImportPlan['cautions'][number];
type Rowed = DraftNode & { row: number };

/** A cell that was filled down would send several churches' offerings to one account. */
function sharedAccounts(tree: DraftTree, rowed: Rowed[]): Caution[] {
  const numberOf = ({ setup, after }: DraftNode): string =>
    withoutLeadingZeros(setup.accountNumber ?? after.payoutAccount?.account_number ?? '');
  const holders = groupBy([...tree.nodes.values()], numberOf);
  return rowed.flatMap((node) => {
    const other =
      node.setup.accountNumber !== node.setupBefore.accountNumber &&
      holders.get(numberOf(node))?.find((each) => each !== node);
    return other
      ? { row: node.row, column: 'account_number', cause: 'same_account', other: other.after.name }
      : [];
  });
}

/** A mistyped district would become a new one, perhaps under no area. */
function newPlaces(tree: DraftTree, rowed: Rowed[], fileHasParents: boolean): Caution[] {
  const told = new Set<DraftNode>();
  const cautions: Caution[] = [];
  for (const own of rowed) {
    let node: DraftNode | undefined = own;
    while (node && !node.before && !told.has(node) && (node === own || node.row === undefined)) {
      told.add(node);
      const { level, parentId, name }: Drafted = node.after;
      const alone =
        parentId === null &&
        level !== 'hq' &&
        (level !== 'area' || tree.hasHeadquarters()) &&
        fileHasParents;
      const column = node !== own && (level === 'area' || level === 'district') ? level : 'name';
      if (alone || node !== own)
        cautions.push({
          row: own.row,
          column,
          cause: alone ? 'stands_alone' : 'adds_place',
          other: name,
        });
      node = tree.nodes.get(parentId ?? '');
    }
  }
  return cautions;
}

/** Whose confirmed address or number each of some is. */
async function ownersOf(
  db: Db,
  contacts: string[],
): Promise<Map<string | null, { name: string | null; isAdmin: boolean }>> {
  const rows = await db
    .select({ account: accounts, name: people.name })
    .from(accounts)
    .innerJoin(people, eq(people.id, accounts.personId))
    .where(
      or(
        sql`${accounts.email} in ${textList(contacts)}`,
        sql`${accounts.phone} in ${textList(contacts)}`,
      ),
    );
  return new Map(
    rows.flatMap(({ account, name }) =>
      (['email', 'sms'] as const).flatMap((channel) => {
        const contact = confirmedContact(account, channel);
        return contact
          ? [[contact.recipient, { name, isAdmin: account.kind === 'admin' }] as const]
          : [];
      }),
    ),
  );
}

/** An invitation goes to whoever holds the address or number, whatever name stands beside it. */
async function administratorWarnings(
  db: Db,
  rowed: Rowed[],
  refuse: PlanRequest<ChurchColumns>['refuse'],
): Promise<Caution[]> {
  const named = rowed
    .filter(isSetupChanged)
    .flatMap(({ row, setup: { adminName, adminEmail, adminPhone } }) =>
      (
        [
          ['admin_email', adminEmail],
          ['admin_phone', adminPhone],
        ] as const
      ).flatMap(([column, contact]) =>
        contact === null ? [] : { row, column, contact, name: foldName(adminName ?? '') },
      ),
    );
  const owners = await ownersOf(
    db,
    named.map(({ contact }) => contact),
  );
  const sharers = groupBy(named, ({ contact }) => contact);
  return named.flatMap(({ row, column, contact, name }): Caution | [] => {
    const owner = owners.get(contact);
    if (owner?.isAdmin) refuse(row, column, new CellProblem('admins_contact'));
    else if (owner && foldName(owner.name ?? '') !== name)
      return { row, column, cause: 'has_account', other: owner.name ?? '' };
    const first = sharers.get(contact)?.[0];
    return first && first.name !== name
      ? { row, column, cause: 'same_contact', other: String(first.row) }
      : [];
  });
}

/** Looks over the planned tree for what no row shows by itself. */
export async function findImportWarnings(
  db: Db,
  tree: DraftTree,
  { present, refuse }: Pick<PlanRequest<ChurchColumns>, 'present' | 'refuse'>,
): Promise<Caution[]> {
  const rowed = [...tree.nodes.values()]
    .filter((node): node is Rowed => node.row !== undefined)
    .sort((one, other) => one.row - other.row);
  const fileHasParents = (['parent', 'area', 'district'] as const).some((column) =>
    present.has(column),
  );
  return [
    ...sharedAccounts(tree, rowed),
    ...newPlaces(tree, rowed, fileHasParents),
    ...(await administratorWarnings(db, rowed, refuse)),
  ];
}
