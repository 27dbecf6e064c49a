import { z } from 'zod';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { currency, file, flag, id, line } from '#common/platform/api/fields.ts';
import { MAX_DOCUMENTS } from '../churches.ts';
import {
  bankAccountFields,
  churchContacts,
  churchLevel,
  churchName,
  RESOLVE_ERRORS,
  shownContacts,
  shownPayoutAccount,
} from './church-fields.ts';

const clearableId = z.union([id, z.literal('')]).nullish();

export const APPLICATION_NEEDS = ['name', 'level', 'contact', 'payout_account'] as const;

export const shownApplication = z.object({
  _id: id.nullable().describe('Null until something is saved. A new church keeps this id'),
  status: z
    .enum(['draft', 'pending', 'declined', 'approved'])
    .describe('It stays `declined` while it is mended'),
  decline_reason: z.string().nullable(),
  claim: churchName
    .nullable()
    .describe('The church in the tree that is claimed. Its name, level and place then hold'),
  name: z.string().nullable(),
  level: churchLevel.nullable(),
  parent: churchName.nullable(),
  region_id: id.nullable(),
  ...shownContacts,
  time_zone: z.string(),
  currency,
  documents: z.array(
    z.object({ _id: id, name: z.string(), type: z.string(), byte_count: z.int() }),
  ),
  payout_account: shownPayoutAccount.nullable(),
  same_name: churchName
    .extend({ claimable: z.boolean() })
    .nullable()
    .describe('A church of this name is already in this place. Claim it, or ask its administrator'),
  missing: z
    .array(z.enum(APPLICATION_NEEDS))
    .describe('What stops it from being submitted. `contact` is a phone or an email'),
  submitted_at: z.iso.datetime().nullable(),
});
export type Application = z.output<typeof shownApplication>;

const applying = {
  tag: 'Onboarding',
  access: 'signed_in',
  passes: ['onboarding_required', 'church_pending', 'church_declined'],
  path: 'auth/onboarding/church',
  response: shownApplication,
} as const;

export const getApplication = defineCall({
  ...applying,
  method: 'GET',
  summary: "One's own application, or an empty draft",
});

export const saveApplication = defineCall({
  ...applying,
  method: 'POST',
  summary: 'Apply for a church: in one call, or step by step with `draft`',
  description:
    'Only the fields that are sent change; an empty one is cleared. Documents are added. Without `draft` it is also submitted, and a refusal saves nothing.',
  files: { field: 'documents', most: MAX_DOCUMENTS, single: 'logo' },
  body: z.object({
    draft: flag.default(false).describe('Save it, without submitting'),
    church_id: clearableId.describe('Claims a church that is in the tree and has nobody yet'),
    name: line(MAX_NAME_LENGTH).optional(),
    level: churchLevel.optional(),
    parent_id: clearableId.describe('One level up. None for a church that stands alone'),
    region_id: clearableId.describe('For an area'),
    ...churchContacts,
    time_zone: line(60).optional().describe('Such as Africa/Accra'),
    currency: currency.optional().describe('Changing it clears the payout account'),
    bank_code: bankAccountFields.bank_code.optional(),
    account_number: bankAccountFields.account_number.optional(),
    remove_logo: flag.optional(),
  }),
  errors: [
    ...RESOLVE_ERRORS,
    'forbidden',
    'application_locked',
    'application_incomplete',
    'church_not_found',
    'church_exists',
    'church_taken',
    'wrong_level',
    'invalid_time_zone',
    'invalid_phone',
    'invalid_email',
    'too_many_documents',
  ],
});

const onDocument = {
  ...applying,
  path: 'auth/onboarding/church/documents/:id',
  params: z.object({ id }),
} as const;

export const getApplicationDocument = defineCall({
  ...onDocument,
  method: 'GET',
  summary: "A document of one's own application",
  response: file,
  errors: ['not_found'],
});

export const removeApplicationDocument = defineCall({
  ...onDocument,
  method: 'DELETE',
  summary: 'Take a document off an application that is not submitted',
  errors: ['not_found', 'application_locked'],
});

export const resolveBankAccount = defineCall({
  ...applying,
  method: 'POST',
  path: 'banks/resolve',
  summary: 'Who holds a bank account or wallet. For church users and admins',
  body: z.object({ ...bankAccountFields, currency: currency.default('GHS') }),
  response: shownPayoutAccount,
  errors: [...RESOLVE_ERRORS, 'forbidden'],
});
