import { CHURCH_LEVELS, levelAbove, type ChurchLevel } from '#common/churches/church-levels.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { withoutLeadingZeros } from '#server/churches/core/match-bank.ts';
import { RowRefusal, type ChurchValues } from './church-columns.ts';
import { DraftTree, type DraftNode } from './draft-tree.ts';

export interface Placing {
  tree: DraftTree;
  /** Adds a church that is not there yet. Without a code, it gets one from its name. */
  create(
    parent: DraftNode | null,
    level: ChurchLevel,
    details: Pick<ChurchValues, 'code' | 'town'> & { name: string },
  ): DraftNode;
}

function theOnly(
  found: DraftNode[],
  column: 'parent' | 'area' | 'district',
): DraftNode | undefined {
  if (found.length > 1) throw new RowRefusal(column, 'many_parents');
  return found[0];
}

/** An area or district that a row names in its own column is added if it is not there. */
function findOrAdd(
  placing: Placing,
  level: 'area' | 'district',
  name: string,
  above: DraftNode | null,
): DraftNode {
  const { tree } = placing;
  const fits = ({ after }: DraftNode): boolean =>
    after.level === level && (!above || after.parentId === above.after.id);
  const coded = tree.withCode(name);
  const found =
    theOnly(tree.named(level, name).filter(fits), level) ??
    (coded && fits(coded) ? coded : undefined);
  return (
    found ??
    placing.create(above ?? (level === 'area' ? tree.onlyHeadquarters() : null), level, { name })
  );
}

/** Undefined if the row does not say. */
function findParent(
  placing: Placing,
  level: ChurchLevel,
  { parent, area, district }: ChurchValues,
): DraftNode | undefined {
  const { tree } = placing;
  const wanted = levelAbove(level);
  if (parent !== undefined) {
    const coded = tree.withCode(parent);
    if (coded && coded.after.level === wanted) return coded;
    const named = wanted && theOnly(tree.named(wanted, parent), 'parent');
    if (named) return named;
    const misfit = coded ?? CHURCH_LEVELS.flatMap((each) => tree.named(each, parent))[0];
    throw misfit
      ? new RowRefusal('parent', 'wrong_level', misfit.after.name)
      : new RowRefusal('parent', 'no_parent');
  }
  if (level === 'hq' || level === 'area') return undefined;
  if (level === 'assembly' && area !== undefined && district === undefined)
    throw new RowRefusal('district', 'needed');
  const itsArea = area === undefined ? undefined : findOrAdd(placing, 'area', area, null);
  return level === 'district' || district === undefined
    ? itsArea
    : findOrAdd(placing, 'district', district, itsArea ?? null);
}

/** Finds the church that a row is about, by its code or else its name and place, or adds it. It never renames or moves one. */
export function placeRow(
  placing: Placing,
  level: ChurchLevel,
  name: string,
  values: ChurchValues,
): DraftNode {
  const { tree } = placing;
  const { code, town } = values;
  const named = findParent(placing, level, values);
  const parent = named ?? (level === 'area' ? tree.onlyHeadquarters() : null);
  const coded = code === undefined ? undefined : tree.withCode(code);
  const found =
    coded ?? tree.at({ name, level, parentId: parent?.after.id ?? null, town: town ?? null });
  if (!found) return placing.create(parent, level, { name, code, town });

  const { after, row } = found;
  if (row !== undefined) throw new RowRefusal(coded ? 'code' : 'name', 'duplicate', String(row));
  if (foldName(after.name) !== foldName(name))
    throw new RowRefusal('code', 'code_taken', after.name);
  if (code !== undefined && withoutLeadingZeros(code) !== withoutLeadingZeros(after.code))
    throw new RowRefusal('code', 'other_code', after.code);
  if (after.level !== level) throw new RowRefusal('level', 'other_level');
  if (named && named.after.id !== after.parentId)
    throw new RowRefusal(values.parent === undefined ? 'district' : 'parent', 'elsewhere');
  return found;
}
