/** From the top of the tree down. A region labels areas; it is not a level. */
export const CHURCH_LEVELS = ['hq', 'area', 'district', 'assembly'] as const;
export type ChurchLevel = (typeof CHURCH_LEVELS)[number];

/** Church codes are read off posters, so case and stray spaces do not matter. */
export function normalizeChurchCode(typed: string): string {
  return typed.replace(/\s/gu, '').toUpperCase();
}

export function levelAbove(level: ChurchLevel): ChurchLevel | undefined {
  return CHURCH_LEVELS[CHURCH_LEVELS.indexOf(level) - 1];
}

export function levelBelow(level: ChurchLevel): Exclude<ChurchLevel, 'hq'> | undefined {
  return (['area', 'district', 'assembly'] as const)[CHURCH_LEVELS.indexOf(level)];
}
