import { z } from 'zod';
import { SECURITY_NOTICES } from '#common/identity/security-notices.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { language, pageOf, text, version } from '#common/platform/api/fields.ts';
import { MAX_WORDING_LENGTH, WORDING_PARTS } from '../wording.ts';

export const TEMPLATE_KEYS = [
  'receipt',
  'reminder',
  'gift_waiting',
  'gift_failed',
  'gift_refunded',
  'payment_returned',
  'card_challenge',
  'plan_upcoming',
  'plan_due',
  'plan_declined',
  'plan_paused',
  'plan_paused_by_staff',
  'booking_confirmed',
  'booking_unplaced',
  'booking_cancelled',
  'event_changed',
  'event_cancelled',
  'booking_cancelled_plainly',
  'event_cancelled_plainly',
  'notice_mail',
  'ticket_reply',
  'code',
  'confirm',
  'reset',
  'sign_in',
  'second_step',
  'already_registered',
  'reset_unconfirmed',
  ...SECURITY_NOTICES,
  'invitation',
  'staff_invitation',
  'church_approved',
  'church_declined',
  'payout_change_asked',
  'payout_changed',
  'wallet_changed',
  'dispute_opened',
  'refund_in_doubt',
  'payments_recovered',
  'gateway_refusing',
  'ledger_broken',
  'return_reminder',
  'return_sent_back',
] as const;
export type TemplateKey = (typeof TEMPLATE_KEYS)[number];

const key = z.enum(TEMPLATE_KEYS);
const part = z.enum(WORDING_PARTS);

const template = z.object({
  _id: key,
  language,
  parts: z.array(
    z.object({
      name: part,
      text: z.string(),
      default_text: z.string(),
      blanks: z.array(z.string()).describe('Each may be written as `{{name}}`'),
      required: z.array(z.string()),
    }),
  ),
  edited_languages: z.array(language),
  version,
});
export type Template = z.output<typeof template>;

const texts = z
  .partialRecord(part, text(MAX_WORDING_LENGTH).min(1, 'Is needed'))
  .describe('A part that is left out stays as it is');
export type TemplateTexts = z.output<typeof texts>;

const preview = z.object({
  sms: z.object({ text: z.string(), pages: z.int() }).nullable(),
  mail: z.object({
    subject: z.string(),
    heading: z.string(),
    intro: z.string(),
    code: z.string().optional(),
    rows: z.array(z.array(z.string())).optional(),
    action: z.object({ label: z.string(), url: z.string() }).optional(),
    footnote: z.string().optional(),
  }),
});
export type TemplatePreview = z.output<typeof preview>;

const tag = 'Wording';
const reading = { tag, method: 'GET', access: { grant: 'Message:CanView' } } as const;
const changing = { tag, access: { grant: 'Message:CanUpdate' } } as const;
const one = {
  path: 'admin/message-templates/:key/:language',
  params: z.object({ key, language }),
  response: template,
} as const;
const BLANK_ERRORS = ['unknown_blank', 'missing_blank', 'joined_blank'] as const;

export const listTemplates = defineCall({
  ...reading,
  path: 'admin/message-templates',
  summary: 'The wording of every mail and SMS, in one language',
  query: z.object({ language: language.optional().describe('Else that of Accept-Language') }),
  response: pageOf(template),
});

export const getTemplate = defineCall({
  ...reading,
  ...one,
  summary: 'The wording of one message',
});

export const editTemplate = defineCall({
  ...changing,
  ...one,
  method: 'PUT',
  summary: 'Reword a message in one language',
  body: z.object({ texts, version }),
  errors: [...BLANK_ERRORS, 'stale_edit'],
});

export const resetTemplate = defineCall({
  ...changing,
  ...one,
  method: 'DELETE',
  summary: 'Go back to the wording that ships',
});

export const previewTemplate = defineCall({
  ...reading,
  ...one,
  method: 'POST',
  path: 'admin/message-templates/:key/:language/preview',
  summary: 'A message as it would be sent, with sample values. Nothing is saved',
  body: z.object({ texts }),
  response: preview,
  errors: BLANK_ERRORS,
});
