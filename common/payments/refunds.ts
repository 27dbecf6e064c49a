/** Whether a refund got no answer, and waits for a person to say that it was not made. */
export function isInDoubt({
  status,
  failure,
}: {
  status: string;
  failure?: string | null;
}): boolean {
  return status === 'needs_attention' && failure === 'unanswered';
}
