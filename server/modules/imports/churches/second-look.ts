import { eq, or, sql } from 'drizzle-orm';
import { foldName } from '#common/fold-name.ts';
import { groupBy } from '#common/group-by.ts';
import { textsIn } from '../../../db/batches.ts';
import type { Db } from '../../../db/database.ts';
import { confirmedContact } from '../../accounts/contact.ts';
import { accounts } from '../../accounts/tables.ts';
import { withoutLeadingZeros } from '../../banks/match-bank.ts';
import { people } from '../../people/tables.ts';
import { Flaw, type ImportPlan, type PlanRequest } from '../import-kind.ts';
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
        sql`${accounts.email} in ${textsIn(contacts)}`,
        sql`${accounts.phone} in ${textsIn(contacts)}`,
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
async function doubtfulAdministrators(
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
    if (owner?.isAdmin) refuse(row, column, new Flaw('admins_contact'));
    else if (owner && foldName(owner.name ?? '') !== name)
      return { row, column, cause: 'has_account', other: owner.name ?? '' };
    const first = sharers.get(contact)?.[0];
    return first && first.name !== name
      ? { row, column, cause: 'same_contact', other: String(first.row) }
      : [];
  });
}

/** Looks over the planned tree for what no row shows by itself. */
export async function takeSecondLook(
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
    ...(await doubtfulAdministrators(db, rowed, refuse)),
  ];
}
