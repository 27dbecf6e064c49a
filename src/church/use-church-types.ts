import { listChurchTypes, type ChurchOfferingType } from '#common/churches/api/church-profile.ts';
import type { Page } from '#common/platform/api/fields.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import type { QueryState } from '#src/lib/use-fresh.ts';
import { useOfflineStaffQuery } from '#src/staff/staff-queries.ts';
import { useChurch } from './church-scope.tsx';

/** The offering types that a church takes, or once took. */
export function useChurchTypes(): QueryState<Page<ChurchOfferingType>> {
  return useOfflineStaffQuery({
    call: listChurchTypes,
    query: { ...useChurch().at, limit: MAX_PAGE_SIZE },
  });
}
