export interface Size {
  areas: number;
  districts: number;
  assemblies: number;
  members: number;
  gifts: number;
}

export const NATIONAL: Size = {
  areas: 71,
  districts: 1523,
  assemblies: 17_422,
  members: 3_000_000,
  gifts: 5_000_000,
};

/** Fewer churches, each as large and as busy as before. */
export function scaled(share: number): Size {
  const part = (whole: number): number => Math.max(1, Math.round(whole * share));
  const { areas, districts, assemblies, members, gifts } = NATIONAL;
  return {
    areas: part(areas),
    districts: part(districts),
    assemblies: part(assemblies),
    members: part(members),
    gifts: part(gifts),
  };
}

export const DAYS = 730;
export const MEMBERS_PER_ACCOUNT = 5;
export const MEMBERS_PER_PLAN = 50;
