export const MAX_GROUP_NAME_LENGTH = 80;
export const MAX_GROUP_DESCRIPTION_LENGTH = 300;

export const AUDIENCES = ['church', 'level', 'group'] as const;
export const BROADCAST_STATUSES = ['sending', 'sent', 'cancelled'] as const;
export const RECIPIENT_STATUSES = [
  'queued',
  'sent',
  'delivered',
  'undelivered',
  'rejected',
  'unconfirmed',
  'opted_out',
  'cancelled',
] as const;
export type RecipientStatus = (typeof RECIPIENT_STATUSES)[number];

/** Why a bulk SMS is waiting. */
export const HOLDS = ['provider', 'credit', 'balance', 'sender'] as const;

/** Where each kind of content is managed. */
export const CONTENT_PATHS = {
  news: 'admin/blogs',
  story: 'admin/story',
  faq: 'admin/faqs',
  testimonial: 'admin/testimonials',
} as const;
export type ContentKind = keyof typeof CONTENT_PATHS;
export const CONTENT_KINDS = ['news', 'story', 'faq', 'testimonial'] as const;
/** The kinds that have a page of their own, and a picture. */
export const POST_KINDS = ['news', 'story'] as const;
export const MAX_TITLE_LENGTH = 160;
export const MAX_BODY_LENGTH = 10_000;

export function isPost(kind: ContentKind): boolean {
  return POST_KINDS.some((each) => each === kind);
}
