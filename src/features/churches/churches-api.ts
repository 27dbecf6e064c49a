import { autocomplete, listChurchMap, verifyChurch } from '#common/churches/api/churches.ts';
import type { CallInput } from '#common/platform/api/call.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { api, callApi, cached } from '#src/lib/api.ts';

const SEARCH_LIMIT = 20;

export const churchesApi = api.injectEndpoints({
  endpoints: (build) => ({
    church: build.query(cached((id: string) => ({ call: verifyChurch, params: { id } }))),
    churchesUnder: build.query(
      cached((parentId: string | undefined) => ({
        call: listChurchMap,
        query: { parent_id: parentId, limit: MAX_PAGE_SIZE },
      })),
    ),
    searchChurches: build.query({
      queryFn: ({ q, kind }: { q: string } & CallInput<typeof autocomplete>['params']) =>
        callApi({ call: autocomplete, params: { kind }, query: { q, limit: SEARCH_LIMIT } }),
    }),
  }),
});
