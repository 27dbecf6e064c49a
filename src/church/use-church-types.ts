import type { ChurchOfferingType, listChurchTypes } from '#common/api/church-profile.ts';
import type { Page } from '#common/api/fields.ts';
import { MAX_PAGE_SIZE } from '#common/api/wire.ts';
import type { Fresh } from '#src/lib/use-fresh.ts';
import { useKept } from '#src/staff/use-ask.ts';
import { useChurch } from './church-scope.tsx';

/** The offering types that a church takes, or once took. */
export function useChurchTypes(): Fresh<Page<ChurchOfferingType>> {
  return useKept<typeof listChurchTypes>({
    method: 'GET',
    path: 'church/offering-types',
    query: { ...useChurch().at, limit: MAX_PAGE_SIZE },
  });
}
