export const MAX_EMAIL_LENGTH = 254;

const EMAIL = /^[\w'+-]+(?:\.[\w'+-]+)*@(?:[a-z\d](?:[a-z\d-]*[a-z\d])?\.)+[a-z]{2,}$/u;

/** An email address, trimmed and in lower case; null if it is not one. */
export function parseEmail(typed: string): string | null {
  const email = typed.trim().toLowerCase();
  return email.length <= MAX_EMAIL_LENGTH && EMAIL.test(email) ? email : null;
}
