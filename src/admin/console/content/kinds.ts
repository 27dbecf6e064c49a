import type { ContentKind } from '#common/messaging/outreach.ts';

export const SCREENS: Record<ContentKind, string> = {
  news: '/admin/content',
  story: '/admin/content/stories',
  faq: '/admin/content/faqs',
  testimonial: '/admin/content/testimonials',
};

/** News and stories are written in the same form. */
export function formOfKind(kind: ContentKind): 'post' | 'faq' | 'testimonial' {
  return kind === 'news' || kind === 'story' ? 'post' : kind;
}
