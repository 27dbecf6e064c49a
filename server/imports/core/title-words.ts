/** Every way to say one of `these` of one of `those`, such as `admin phone` and `phone admin`. */
export function combined(these: string[], those: string[]): string[] {
  return these.flatMap((one) => those.flatMap((other) => [`${one} ${other}`, `${other} ${one}`]));
}

export const PHONE = [
  'phone number',
  'phone',
  'phone no',
  'telephone',
  'tel',
  'mobile',
  'Telefonnummer',
  'téléphone',
  'telemóvel',
];
export const EMAIL = ['email address', 'email', 'mail', 'courriel'];
