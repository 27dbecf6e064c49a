import { toNationalGhana } from './phone.ts';

const DOTS = '•••';

export function maskPhone(phone: string): string {
  return `${DOTS} ${phone.slice(-4)}`;
}

/** The mask for a number to which a code was sent: enough of both ends to know which phone. */
export function maskCodePhone(phone: string): string {
  const number = toNationalGhana(phone);
  return `${number.slice(0, 3)} ${DOTS} ${number.slice(-3)}`;
}

export function maskEmail(email: string): string {
  const at = email.lastIndexOf('@');
  return `${email.slice(0, Math.min(3, at))}${DOTS}${email.slice(at, at + 5)}${DOTS}`;
}
