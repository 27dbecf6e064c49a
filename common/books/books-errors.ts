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
