import {
  getPost,
  listFaqs,
  listPosts,
  listTestimonials,
  type PublishedContent,
} from '#common/console/api/content.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import type { Language } from '#common/platform/languages.ts';
import { api, cached } from '#src/lib/api.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { ON_EACH_VISIT, useQueryState, type QueryState } from '#src/lib/use-query-state.ts';

const LISTS = { blogs: listPosts, faqs: listFaqs, testimonials: listTestimonials };
type List = keyof typeof LISTS;

/** Posts are long, and a page of them comes whole, so that each can be read with no network. */
const PAGE_SIZES = { blogs: 10, faqs: 100, testimonials: 50 };

const { useContentListQuery, usePostQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    contentList: build.query(
      cached(({ list, ...query }: { list: List; page: number; language: Language }) => ({
        call: LISTS[list],
        query: { ...query, limit: PAGE_SIZES[list] },
      })),
    ),
    post: build.query(
      cached(({ id, language }: { id: string; language: Language }) => ({
        call: getPost,
        params: { id },
        query: { language },
      })),
    ),
  }),
});

export function usePublishedContent(
  list: List,
  page = 1,
): QueryState<CallOutput<(typeof LISTS)[List]>> {
  return useQueryState(
    useContentListQuery({ list, page, language: currentLanguage() }, ON_EACH_VISIT),
  );
}

/** From the page of the list that it is on, which the device may hold, else on its own. */
export function usePost(id: string, page: number): QueryState<PublishedContent> {
  const list = usePublishedContent('blogs', page);
  const listed = list.data?.data.find(({ _id }) => _id === id);
  const skip = listed !== undefined || (list.data ?? list.failure) === undefined;
  const alone = useQueryState(
    usePostQuery({ id, language: currentLanguage() }, { ...ON_EACH_VISIT, skip }),
  );
  return skip ? { ...list, data: listed } : alone;
}
