export const OUTREACH_ERRORS = {
  group_name_taken: { status: 409, message: 'There is already a group of that name.' },
  no_recipients: { status: 422, message: 'Nobody there has a number that takes announcements.' },
  sms_too_long: { status: 422, message: 'The message has too many pages.' },
  sms_not_set_up: { status: 422, message: 'No SMS provider is set up.' },
  broadcast_conflict: { status: 409, message: 'Another message was sent under that id.' },
  broadcast_finished: { status: 409, message: 'It has already gone to everyone.' },
  unknown_blank: { status: 422, message: 'The text has a blank that this message cannot fill.' },
  missing_blank: { status: 422, message: 'The text lacks a blank that this message needs.' },
  joined_blank: { status: 422, message: 'A code or a link must be set apart by spaces.' },
} as const;
