import type { OwnHousehold } from '#common/members/api/households.ts';
import { useOwnHouseholds } from '#src/features/members/households-api.ts';

export type Housemate = OwnHousehold['give_for'][number];

/** Whom a member can pick by name for a gift to a church. Undefined for a guest, and until that is known. */
export function useHousemates(churchId: string | undefined): Housemate[] | undefined {
  return useOwnHouseholds()
    .data?.data.filter(({ church }) => church._id === churchId)
    .flatMap(
      // The device's copy may be from a release that did not list them.
      (household: Partial<OwnHousehold>) => household.give_for ?? [],
    );
}

/** False for someone who was picked by name, and has since left the household or died. */
export function isStillNamed(
  memberId: string | undefined,
  housemates: Housemate[] | undefined,
): boolean {
  return memberId === undefined || (housemates?.some(({ _id }) => _id === memberId) ?? true);
}
