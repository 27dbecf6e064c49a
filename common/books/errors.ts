export const BOOKS_ERRORS = {
  already_resolved: { status: 409, message: 'This payment has already been resolved.' },
  refund_under_way: { status: 409, message: 'This payment is being paid back.' },
  not_our_payment: {
    status: 409,
    message: "We did not ask for this payment. Refund it in the gateway's dashboard.",
  },
  no_push_device: { status: 409, message: 'None of your devices has notifications turned on.' },
  not_flagged: { status: 409, message: 'This settlement is not flagged.' },
  last_type: { status: 409, message: 'One offering type must stay open to every church.' },
  own_type: { status: 409, message: "A church's own offering type is for that church alone." },
} as const;

export const COUNTS_ERRORS = {
  not_enough_cash: { status: 422, message: 'That is more than the cash in hand.' },
  not_enough_cash_then: {
    status: 422,
    message: 'That is more than was in hand on that day, or on a day since.',
  },
  count_not_found: { status: 404, message: 'There is no such count.' },
  not_own_church: { status: 403, message: "Only a church's own staff can handle its cash." },
  day_in_future: { status: 422, message: 'That day has not come yet.' },
  day_too_old: { status: 422, message: 'That day is more than 400 days ago.' },
  count_empty: { status: 422, message: 'A count needs at least one entry.' },
  difference_unexplained: {
    status: 422,
    message: 'The cash differs from the entries, and no reason is given.',
  },
  wallet_id_used: { status: 409, message: 'That transaction id has been counted already.' },
  count_locked: { status: 409, message: 'That count can no longer be changed.' },
  count_replaced: { status: 409, message: 'The reversed count has been entered again already.' },
  count_twin: {
    status: 409,
    message: 'A confirmed count of that day has its service or its total, and no reason is given.',
  },
  count_holds_payout: {
    status: 409,
    message: "A wallet entry looks like the gateway's payout, and no reason is given.",
  },
  count_not_signed: { status: 409, message: 'That count is not waiting for a second signature.' },
  count_not_confirmed: { status: 409, message: 'Only a confirmed count can be reversed.' },
  same_signer: { status: 422, message: 'The second signature must be that of another person.' },
  not_a_counter: { status: 422, message: 'That person does not count at this church.' },
  wrong_pin: { status: 422, message: 'That PIN is wrong.' },
  easy_pin: { status: 422, message: 'That PIN is too easy to guess.' },
  cash_entry_not_found: { status: 404, message: 'There is no such entry in the cash book.' },
  cash_entry_conflict: { status: 409, message: 'That id belongs to another entry.' },
  already_banked: { status: 422, message: 'That is more than is left to bank of the count.' },
  deposit_before_count: { status: 422, message: 'A deposit cannot cover a count of a later day.' },
  parts_over_deposit: { status: 422, message: 'The parts come to more than the deposit.' },
} as const;

export const RETURNS_ERRORS = {
  headquarters_only: { status: 403, message: 'Only headquarters sets the rules.' },
  shares_not_whole: { status: 422, message: 'The four shares must add up to 100 per cent.' },
  rules_overlap: { status: 409, message: 'Another rule holds for some of those months.' },
  rules_gap: { status: 409, message: 'That would leave a month with no rule between two rules.' },
  rule_in_use: {
    status: 409,
    message:
      'That would change a month for which a return is signed. Start a new rule from a later month.',
  },
  rule_not_found: { status: 404, message: 'There is no such rule.' },
  not_an_assembly: { status: 422, message: 'Only an assembly under a headquarters makes returns.' },
  return_not_found: { status: 404, message: 'There is no return for that month.' },
  month_not_ended: { status: 409, message: 'That month has not closed yet.' },
  earlier_return_open: { status: 409, message: 'An earlier return must be signed off first.' },
  return_changed: { status: 409, message: 'The figures have changed since they were read.' },
  assembly_signs: { status: 403, message: 'This assembly signs off its own returns.' },
  return_not_signed: { status: 409, message: 'That return is not signed off.' },
  later_return_signed: {
    status: 409,
    message: 'A later return is signed off. Send that back first.',
  },
  level_above_only: { status: 403, message: 'Only a level above the assembly can do that.' },
  not_a_receiver: { status: 422, message: 'The assembly has no account with that church.' },
  receiver_only: { status: 403, message: 'Only the church that is owed the money can do that.' },
  sender_only: { status: 403, message: 'Only its sender can withdraw a remittance.' },
  own_remittance: { status: 403, message: 'Someone other than who recorded it must confirm it.' },
  remittance_not_found: { status: 404, message: 'There is no such remittance.' },
  remittance_conflict: { status: 409, message: 'That id belongs to another remittance.' },
  remittance_settled: { status: 409, message: 'That remittance is no longer waiting.' },
  not_a_sunday: { status: 422, message: 'A week is dated by its Sunday.' },
  week_entered: {
    status: 409,
    message: 'That week is entered already. Reverse it to enter it again.',
  },
  week_counted: { status: 409, message: 'The assembly has a count of its own in that week.' },
  week_doubled: {
    status: 409,
    message: 'A week has both paper totals and a count, and no reason is given.',
  },
  paper_week_not_found: { status: 404, message: 'There is no such week.' },
} as const;
