/** What the server pushes, already in the account's language. */
export interface PushPayload {
  /** The notification's id. A message that comes twice is shown once. */
  id: string;
  /** The account that it is for. A shared phone shows it to nobody else. */
  owner: string;
  title: string;
  text: string;
  link: string;
}
