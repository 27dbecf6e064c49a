import { CONTENT_PATHS, type ContentKind } from '#common/messaging/outreach.ts';
import type { Call } from '#common/platform/api/call.ts';

export const SCREENS: Record<ContentKind, string> = {
  news: '/admin/content',
  story: '/admin/content/stories',
  faq: '/admin/content/faqs',
  testimonial: '/admin/content/testimonials',
};

/** The calls are defined for news. Every other kind has the same ones, under its own path. */
export function forKind<C extends Call>(kind: ContentKind, call: C): C {
  return { ...call, path: call.path.replace(CONTENT_PATHS.news, CONTENT_PATHS[kind]) };
}

/** News and stories are written in the same form. */
export function formOfKind(kind: ContentKind): 'post' | 'faq' | 'testimonial' {
  return kind === 'news' || kind === 'story' ? 'post' : kind;
}
