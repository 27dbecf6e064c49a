export const MAX_SUBJECT_LENGTH = 120;
export const MAX_MESSAGE_LENGTH = 4000;
export const MAX_ATTACHMENTS = 3;

export const TICKET_STATUSES = ['open', 'answered', 'closed'] as const;
