export const ACCESS_ERRORS = {
  could_take_over: {
    status: 403,
    message: 'This account can see or do more than you, so you cannot change how it signs in.',
  },
  key_not_allowed: {
    status: 403,
    message: 'An API key only reads, and only the data that it was made for.',
  },
  last_full_admin: { status: 409, message: 'Someone else must be made a full admin first.' },
  built_in: { status: 409, message: 'This ships with the product, and must stay as it is.' },
  already_invited: {
    status: 409,
    message: 'This address is already invited, under another name or with other roles.',
  },
  name_in_use: { status: 409, message: 'Another one already has this name.' },
  already_confirmed: { status: 409, message: 'This account has nothing left to confirm.' },
  invitation_open: { status: 409, message: 'They must accept their invitation themselves.' },
  not_active: { status: 409, message: 'This account is deactivated. Reactivate it first.' },
  code_needs_sign_in: {
    status: 409,
    message: 'No device is waiting for a code. They get a new one by signing in.',
  },
  mfa_needs_contact: {
    status: 409,
    message: 'Their sign-in codes go there. Reset two-step sign-in first.',
  },
  second_admin_needed: {
    status: 403,
    message: 'Another admin, whose account is at least three days old, must confirm this.',
  },
  unknown_grant: { status: 422, message: 'There is no such resource or action.' },
  expiry_in_past: { status: 422, message: 'The last day is in the past.' },
} as const;
