import type { autocomplete, listChurchMap, verifyChurch } from '#common/churches/api/churches.ts';
import type { CallInput } from '#common/platform/api/call.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { api, callApi, cached } from '#src/lib/api.ts';

const SEARCH_LIMIT = 20;

export const churchesApi = api.injectEndpoints({
  endpoints: (build) => ({
    church: build.query(
      cached<typeof verifyChurch, string>((id) => ({
        method: 'GET',
        path: 'church/verify/:id',
        params: { id },
      })),
    ),
    churchesUnder: build.query(
      cached<typeof listChurchMap, string | undefined>((parentId) => ({
        method: 'GET',
        path: 'church-map',
        query: { parent_id: parentId, limit: MAX_PAGE_SIZE },
      })),
    ),
    searchChurches: build.query({
      queryFn: ({ q, kind }: { q: string } & CallInput<typeof autocomplete>['params']) =>
        callApi<typeof autocomplete>({
          method: 'GET',
          path: 'search/:kind/autocomplete',
          params: { kind },
          query: { q, limit: SEARCH_LIMIT },
        }),
    }),
  }),
});
