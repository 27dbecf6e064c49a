import type { Call } from '#common/platform/api/call.ts';

// A public call keeps its path and fields from one release to the next, and the upgrade tests hold
// it to that. Public are the calls that the docs show, those that API keys reach, and those that a
// phone's outbox sends. Any other serves only our own app, and changes freely.

/** Each of these, and every call under it. */
const PUBLIC_FAMILIES = `
  give webhooks outbox statements receipts mfa
  countries geo-data regions church-map offering-types search client-groups faqs testimonials
  auth/account/confirmation auth/code auth/mfa auth/onboarding auth/support-tickets
  member/gifts member/households member/recurring-offerings member/roll-link member/statement member/tithe-cards member/transactions
  church
  admin/auth admin/admins admin/admin-users admin/users admin/api-keys admin/permissions admin/policies
  admin/churches admin/church-profile admin/church-map admin/church-runs admin/csv-uploads admin/sample-csv-file
  admin/offering-types admin/transactions admin/settlements admin/recurring-offerings admin/disputes admin/refunds admin/flagged-payments
  admin/logs admin/audit-trail admin/audit-trails admin/settings admin/providers admin/search
  admin/event-centers admin/event-blocks admin/event-accommodations
  admin/blogs admin/story admin/faqs admin/testimonials admin/client-groups admin/bulk-sms admin/message-templates
  admin/support-message admin/support-tickets`
  .trim()
  .split(/\s+/u);

/** Each of these alone. */
const PUBLIC_PATHS = `
  banks blogs events
  auth/login auth/logout auth/refresh auth/register auth/registration/settings auth/profile auth/check auth/logs auth/unlock
  auth/confirm-email auth/confirm-phone auth/request-phone-verification auth/notifications auth/sessions/:id/abandon
  auth/password/change auth/reset-password auth/check-password-reset-token
  auth/member/request-password-reset auth/church/request-password-reset
  admin/dashboard/stats admin/dashboard/graph admin/dashboard/signups-graph
  admin/events admin/events/:id admin/events/:id/publish admin/events/:id/unpublish
  admin/events/:id/fields admin/events/:id/fields/:field_id
  admin/events/:id/activities admin/events/:id/activities/:activity_id`
  .trim()
  .split(/\s+/u);

export function isPublic({ path }: Pick<Call, 'path'>): boolean {
  return (
    PUBLIC_PATHS.includes(path) ||
    PUBLIC_FAMILIES.some((family) => `${path}/`.startsWith(`${family}/`))
  );
}
