import { asc, eq, inArray, or } from 'drizzle-orm';
import type { Branch } from '#common/books/api/return-fields.ts';
import type { TypeRow } from '#common/books/api/returns.ts';
import { addUp, RETURN_FIGURES, type ReturnFigures } from '#common/books/returns/figures.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { nameIn, type Language } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { churchSummary } from '#server/churches/core/find-church.ts';
import { churches, type Church } from '#server/churches/core/tables/churches.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import { people } from '#server/members/core/tables/people.ts';
import type { Db } from '#server/platform/db/database.ts';
import { translatorFor, type WordingKey } from '#server/platform/i18n/translate.ts';

/** Gives a way to look up each of these churches. */
export async function churchesById(db: Db, ids: string[]): Promise<(id: string) => Church> {
  const found = await db
    .select()
    .from(churches)
    .where(inArray(churches.id, [...new Set(ids)]));
  const byId = new Map(found.map((church) => [church.id, church]));
  return (id) => {
    const church = byId.get(id);
    if (!church) throw new Error('A church that a record names is gone');
    return church;
  };
}

export async function peopleNamed(
  db: Db,
  ids: (string | null)[],
): Promise<(id: string | null) => string> {
  const found = await db
    .select({ id: people.id, name: people.name })
    .from(people)
    .where(
      inArray(
        people.id,
        ids.filter((id) => id !== null),
      ),
    );
  const byId = new Map<string | null, string | null>(found.map(({ id, name }) => [id, name]));
  return (id) => byId.get(id) ?? '';
}

/** A row for each offering type among some lines, in the order of the giving form. */
export async function rowsByType(
  db: Db,
  lines: (ReturnFigures & { offeringTypeId: string | null })[],
  language: Language,
  untypedName: WordingKey = 'messages.covered_fee',
): Promise<TypeRow[]> {
  const byType = groupBy(lines, (line) => line.offeringTypeId);
  const types = await db
    .select()
    .from(offeringTypes)
    .where(
      inArray(
        offeringTypes.id,
        [...byType.keys()].filter((id) => id !== null),
      ),
    )
    .orderBy(asc(offeringTypes.position), asc(offeringTypes.id));
  const rowOf = (id: string | null, name: string): TypeRow => ({
    ...addUp(RETURN_FIGURES, byType.get(id) ?? []),
    offering_type_id: id,
    name,
  });
  const untyped = rowOf(null, translatorFor(language)(untypedName));
  return [
    ...types.map(({ id, names }) => rowOf(id, nameIn(names, language))),
    ...(RETURN_FIGURES.some((name) => untyped[`${name}_minor`] !== 0) ? [untyped] : []),
  ];
}

/** The churches of some rows and all that are right under one now, by name. */
export async function branchesOf(
  db: Db,
  above: Church,
  ids: string[],
): Promise<(Branch & { currency: Currency })[]> {
  const found = await db
    .select()
    .from(churches)
    .where(or(eq(churches.parentId, above.id), inArray(churches.id, ids)));
  return found
    .map((each) => ({
      ...churchSummary(each),
      currency: each.currency,
      can_open: each.parentId === above.id,
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
}
