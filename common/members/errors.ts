export const ROLL_ERRORS = {
  member_not_found: { status: 404, message: 'There is no such member on the roll.' },
  member_number_taken: { status: 409, message: 'Another member has this number.' },
  member_transferred: {
    status: 409,
    message: 'This member has been transferred to another church.',
  },
  member_deceased: { status: 409, message: 'A member who has died cannot be transferred.' },
  member_has_history: {
    status: 409,
    message:
      'A member with gifts, an account or a transfer stays on the roll. Change their status.',
  },
  invalid_birth_date: {
    status: 422,
    message: 'There is no such birth date, or it is still to come.',
  },
  household_ambiguous: { status: 409, message: 'Several households have this name. Choose one.' },
  household_name_taken: { status: 409, message: 'Another household has this name.' },
  household_not_found: { status: 404, message: 'There is no such household.' },
  joint_needs_adult: {
    status: 422,
    message: 'Only an adult who is still at this church can be on a joint statement.',
  },
  joint_needs_office: {
    status: 409,
    message: "Only the church's staff can put you on this joint statement.",
  },
  same_member: { status: 422, message: 'A member cannot be merged with themselves.' },
  both_have_accounts: {
    status: 409,
    message: 'Each has an account. Unlink one of them first, or ask the member to close it.',
  },
  already_linked: { status: 409, message: 'That account or member is linked already.' },
  own_account: {
    status: 403,
    message:
      "Another member of staff must do this, since it would show your own account someone's giving.",
  },
  wrong_fact: { status: 422, message: 'That is not the member number or birth date on the roll.' },
  link_needs_staff: { status: 409, message: "Your church's staff must link this account." },
  cannot_undo_merge: {
    status: 409,
    message:
      'This record came with another, which must be taken out first, or its merge is too old to undo.',
  },
  not_linked: { status: 409, message: 'This member has no account.' },
  not_a_destination: {
    status: 422,
    message: 'A member moves to another assembly of the same denomination.',
  },
  cannot_take_back: {
    status: 409,
    message: 'Only the other church can transfer this member back now.',
  },
  gift_not_attachable: {
    status: 409,
    message:
      "Only a paid gift that is no member's can be attached, and no anonymous gift or loose cash.",
  },
  gift_not_attached: {
    status: 409,
    message:
      "This gift is not this member's, or is an envelope that only a correction of its count can move.",
  },
  fact_needed: { status: 403, message: 'This link asks for a member number or birth date.' },
  link_locked: {
    status: 403,
    message: 'There have been too many wrong answers. Ask the church for a printed copy.',
  },
  statement_run_conflict: { status: 409, message: 'Other statements were ordered under that id.' },
  statements_under_way: { status: 409, message: 'This church is making statements already.' },
  no_statements: { status: 422, message: 'Nobody would get a statement.' },
} as const;
