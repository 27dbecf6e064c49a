import type * as calls from '#common/console/api/content.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import type { Language } from '#common/platform/languages.ts';
import { api, cached } from '#src/lib/api.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { ON_EACH_VISIT, useQueryState, type QueryState } from '#src/lib/use-fresh.ts';

type ListCall = typeof calls.listPosts | typeof calls.listFaqs | typeof calls.listTestimonials;

/** Posts are long, and a page of them comes whole, so that each can be read with no network. */
const PAGE_SIZES = { blogs: 10, faqs: 100, testimonials: 50 };

const { useContentListQuery, usePostQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    contentList: build.query(
      cached<ListCall, { path: ListCall['path']; page: number; language: Language }>(
        ({ path, ...query }) => ({
          method: 'GET',
          path,
          query: { ...query, limit: PAGE_SIZES[path] },
        }),
      ),
    ),
    post: build.query(
      cached<typeof calls.getPost, { id: string; language: Language }>(({ id, language }) => ({
        method: 'GET',
        path: 'blogs/:id',
        params: { id },
        query: { language },
      })),
    ),
  }),
});

export function usePublished(path: ListCall['path'], page = 1): QueryState<CallOutput<ListCall>> {
  return useQueryState(
    useContentListQuery({ path, page, language: currentLanguage() }, ON_EACH_VISIT),
  );
}

/** From the page of the list that it is on, which the device may hold, else on its own. */
export function usePost(id: string, page: number): QueryState<calls.PublishedContent> {
  const list = usePublished('blogs', page);
  const listed = list.data?.data.find(({ _id }) => _id === id);
  const skip = listed !== undefined || (list.data ?? list.failure) === undefined;
  const alone = useQueryState(
    usePostQuery({ id, language: currentLanguage() }, { ...ON_EACH_VISIT, skip }),
  );
  return skip ? { ...list, data: listed } : alone;
}
