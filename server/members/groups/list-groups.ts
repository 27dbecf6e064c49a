import { and, eq, inArray, like, or, type SQL } from 'drizzle-orm';
import type {
  exportGroupMembers,
  Group,
  GroupFields,
  GroupFilters,
} from '#common/members/api/groups.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download, ListQuery } from '#common/platform/api/fields.ts';
import { atChurchNamed } from '#server/churches/core/search-churches.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { column, exportList } from '#server/platform/lists/export-list.ts';
import { equals, matchEveryWord, hasWords } from '#server/platform/lists/filters.ts';
import { sortOrder, type Listing } from '#server/platform/lists/listing.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { inGroup, type GroupName } from '../core/memberships.ts';
import { groupMembers, groups, people } from '../core/tables/people.ts';
import { peopleListing } from './find-people.ts';

export function editableOf({
  name,
  description,
  churchId,
}: typeof groups.$inferSelect): GroupFields {
  return { name, description, church_id: churchId };
}

async function loadGroups(db: Db, ids: string[]): Promise<Group[]> {
  const rows = await db
    .select({
      group: groups,
      church: { _id: churches.id, name: churches.name },
      members: db.$count(groupMembers, eq(groupMembers.groupId, groups.id)),
    })
    .from(groups)
    .leftJoin(churches, eq(churches.id, groups.churchId))
    .where(inArray(groups.id, ids));
  return rows.map(({ group, church, members }) => ({
    _id: group.id,
    name: group.name,
    description: group.description,
    church,
    member_count: members,
    created_at: group.createdAt.toISOString(),
    version: versionOf(editableOf(group)),
  }));
}

export function groupListing(
  db: Db,
  scope: SQL | undefined,
  { q, church_id, sort }: GroupFilters = { sort: 'name' },
): Listing<Group> {
  const name = foldedText(groups.name);
  const matches = (pattern: string): SQL | undefined =>
    or(like(name, pattern), atChurchNamed(groups.churchId, pattern));
  return {
    table: groups,
    scope,
    filter: and(equals(groups.churchId, church_id), q ? matchEveryWord(q, matches) : undefined),
    order: sortOrder(sort, { name, created_at: groups.createdAt }),
    load: (ids) => loadGroups(db, ids),
  };
}

export function groupNameListing(db: Db, { q, sort = 'name' }: ListQuery): Listing<GroupName> {
  return {
    ...groupListing(db, undefined, { sort }),
    filter: hasWords(groups.name, q),
    load: (ids) =>
      db.select({ _id: groups.id, name: groups.name }).from(groups).where(inArray(groups.id, ids)),
  };
}

export async function getGroup(db: Db, id: string, field = 'id'): Promise<Group> {
  const [group] = await loadGroups(db, [id]);
  if (!group) throw new ApiError('not_found', { field });
  return group;
}

export async function exportMembers(
  ctx: LocalContext,
  id: string,
  { format, language, ...filters }: ParsedInput<typeof exportGroupMembers>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const { name } = await getGroup(ctx.db, id);
  const t = translatorFor(language ?? caller.language);
  await auditStaff(ctx, caller, {
    action: 'groups.exported',
    subjectId: id,
    after: { name, format },
  });
  return exportList(
    ctx.db,
    peopleListing(ctx.db, caller.principal, inGroup(people.id, id), filters),
    {
      name: t('outreach.groups.file'),
      format,
      columns: [
        column(t('documents.name'), 28, (row) => row.name),
        column(t('outreach.church'), 28, (row) => row.church_name),
        column(t('documents.phone'), 18, (row) => row.phone),
      ],
    },
  );
}
