import { z } from 'zod';
import {
  CONTENT_KINDS,
  CONTENT_PATHS,
  MAX_BODY_LENGTH,
  MAX_TITLE_LENGTH,
  POST_KINDS,
} from '#common/messaging/outreach.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  cursorQuery,
  done,
  file,
  id,
  language,
  line,
  pageOf,
  pageQuery,
  text,
  version,
} from '#common/platform/api/fields.ts';

const words = z.object({
  title: line(MAX_TITLE_LENGTH).describe("A post's title, a question, or who gives a testimonial"),
  body: text(MAX_BODY_LENGTH).min(1, 'Is needed').describe('Plain text, never HTML'),
});
const texts = z.object({
  en: words,
  de: words.optional(),
  fr: words.optional(),
  pt: words.optional(),
});
export type ContentTexts = z.output<typeof texts>;

const shared = z.object({
  _id: id,
  kind: z.enum(CONTENT_KINDS),
  picture_url: z.string().nullable(),
  published_at: z.iso.datetime().nullable().describe('When it was first published'),
});

const published = shared.extend({
  title: z.string(),
  body: z.string(),
  language: language.describe('The one asked for, else English'),
});
export type PublishedContent = z.output<typeof published>;

const status = z.enum(['draft', 'published']);
const item = shared.extend({ texts, status, updated_at: z.iso.datetime(), version });
export type ContentItem = z.output<typeof item>;

const contentFilters = z.object({ q: text(100).optional(), status: status.optional() });
export type ContentFilters = z.output<typeof contentFilters>;

const tag = 'Content';
const inLanguage = z.object({
  language: language.optional().describe('Else that of Accept-Language'),
});
const open = { tag, method: 'GET', access: 'anyone' } as const;
const openList = {
  ...open,
  query: pageQuery.extend(inLanguage.shape),
  response: pageOf(published),
};
const one = { params: z.object({ id }), errors: ['not_found'] } as const;

export const listPosts = defineCall({
  ...openList,
  path: 'blogs',
  summary: 'Published news and stories, in the order that admins gave them',
  query: openList.query.extend({ kind: z.enum(POST_KINDS).optional() }),
});

export const getPost = defineCall({
  ...open,
  ...one,
  path: 'blogs/:id',
  summary: 'One published post',
  query: inLanguage,
  response: published,
});

export const getPicture = defineCall({
  ...open,
  ...one,
  path: 'pictures/:id',
  isPicture: true,
  summary: "A post's picture, at an address that cannot be guessed",
  response: file,
});

export const listFaqs = defineCall({
  ...openList,
  path: 'faqs',
  summary: 'Published questions and answers',
});

export const listTestimonials = defineCall({
  ...openList,
  path: 'testimonials',
  summary: 'Published testimonials',
});

// The calls below are written for news. Every kind has them, under its own path.
const base = CONTENT_PATHS.news as (typeof CONTENT_PATHS)[keyof typeof CONTENT_PATHS];
const reading = { tag, method: 'GET', access: { grant: 'Content:CanView' } } as const;
const changing = {
  tag,
  method: 'POST',
  access: { grant: 'Content:CanUpdate' },
  response: item,
} as const;

export const listContent = defineCall({
  ...reading,
  access: { grant: 'Content:CanView', narrowed: true },
  path: base,
  summary: 'Drafts and what is published, in the order that members see',
  query: cursorQuery.extend(contentFilters.shape),
  response: pageOf(item),
});

export const getContent = defineCall({
  ...reading,
  ...one,
  path: `${base}/:id`,
  summary: 'One item, in all its languages',
  response: item,
});

export const addContent = defineCall({
  ...changing,
  path: base,
  summary: 'Write a draft',
  body: z.object({
    _id: id.optional().describe('Made by the caller, so that a resend is stored once'),
    texts,
  }),
  errors: ['id_conflict'],
});

export const editContent = defineCall({
  ...changing,
  ...one,
  method: 'PUT',
  path: `${base}/:id`,
  summary: 'Replace its texts. A language that is left out falls back to English',
  body: z.object({ texts, version }),
  errors: ['not_found', 'stale_edit'],
});

export const removeContent = defineCall({
  ...changing,
  ...one,
  method: 'DELETE',
  path: `${base}/:id`,
  summary: 'Remove it for good',
  response: done,
});

export const publishContent = defineCall({
  ...changing,
  ...one,
  path: `${base}/:id/publish`,
  summary: 'Show it to everyone',
});

export const unpublishContent = defineCall({
  ...changing,
  ...one,
  path: `${base}/:id/unpublish`,
  summary: 'Make it a draft again',
});

export const moveContent = defineCall({
  ...changing,
  ...one,
  path: `${base}/:id/move`,
  summary: 'Change places with its neighbour',
  body: z.object({ direction: z.enum(['up', 'down']) }),
});

export const setPicture = defineCall({
  ...changing,
  ...one,
  method: 'PUT',
  path: `${base}/:id/picture`,
  summary: "Set a post's picture. With no file, it is removed",
  files: { field: 'picture', most: 1 },
  body: z.object({ version }),
  errors: ['not_found', 'stale_edit'],
});
