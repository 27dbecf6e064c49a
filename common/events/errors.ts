const conflict = (message: string): { status: 409; message: string } => ({ status: 409, message });
const unfit = (message: string): { status: 422; message: string } => ({ status: 422, message });

/** What those who plan and run an event can be told. */
export const PLANNING_ERRORS = {
  event_too_long: unfit('An event can last 62 days at most.'),
  after_event: unfit('This day is after the event has ended.'),
  dates_in_past: conflict('People have booked, so the event cannot be moved into the past.'),
  outside_event: unfit('This day is not one of the days of the event.'),
  activities_outside_event: conflict(
    'The programme has activities outside these dates. Move or remove them first.',
  ),
  capacity_below_booked: conflict('More people than that are already booked.'),
  beds_below_booked: conflict('More people than that already have a bed in this room.'),
  room_promised: conflict('A room is promised to another event on some of these days.'),
  room_occupied: conflict('People have beds there. Move them first.'),
  room_full: conflict('That room has no free bed.'),
  wrong_block: conflict('That would put someone in a block for the other sex.'),
  other_center: unfit("That room is not at the event's center."),
  center_currency: conflict(
    "The center's prices are not in the currency of the church that is paid.",
  ),
  price_out_of_range: unfit('The gateway cannot charge this amount. Use 0 for free.'),
  options_needed: unfit('A choice needs at least two different options.'),
  too_many_parts: unfit('The event has as many of these as it can have.'),
  event_has_bookings: conflict(
    'An event that people have booked cannot be removed, only cancelled, which refunds and tells them.',
  ),
  paid_church_fixed: conflict('People have booked, so the church that is paid cannot change.'),
  event_over: conflict('The event is over.'),
  not_attending: conflict('This person has no valid ticket.'),
  scan_conflict: conflict('Another ticket was scanned under that id.'),
  nothing_owed: conflict('Nothing is owed on this booking.'),
} as const;

/** What members can be told. */
export const BOOKING_ERRORS = {
  event_not_found: { status: 404, message: 'There is no such event.' },
  booking_not_found: { status: 404, message: 'There is no such booking.' },
  ticket_not_valid: { status: 404, message: 'This ticket is not valid.' },
  event_cancelled: conflict('The event is cancelled.'),
  registration_closed: conflict('Registration is not open.'),
  event_full: conflict('There are not enough places left. Nothing was charged.'),
  no_beds: conflict('There are not enough beds of that kind left. Nothing was charged.'),
  price_changed: conflict('The price has changed. Nothing was charged.'),
  refund_changed: conflict('Less would now be refunded. Nothing was cancelled.'),
  booking_conflict: conflict('Another booking was made under that id.'),
  attendee_booked: conflict('Someone of this name is already booked. Nothing was charged.'),
  booking_too_large: unfit('That is too much for one payment. Book in two parts.'),
  too_many_holds: conflict('Pay or cancel your other bookings for this event first.'),
  already_checked_in: conflict('Someone who has checked in cannot be cancelled here.'),
  answer_missing: unfit('This needs an answer.'),
  answer_invalid: unfit('This is not an answer that the question takes.'),
  answer_too_long: unfit('This answer is too long.'),
  too_many_choices: unfit('Too many are chosen.'),
} as const;
