export const NETWORKS = ['mtn', 'telecel', 'at'] as const;
export type Network = (typeof NETWORKS)[number];

export const NETWORK_NAMES: Record<Network, string> = {
  mtn: 'MTN',
  telecel: 'Telecel',
  at: 'AT',
};

/** What to dial, and then press, for the payments that await approval. Networks renumber their menus now and then. */
export const APPROVAL_MENUS: Record<Network, { code: string; keys: [number, number] }> = {
  mtn: { code: '*170#', keys: [6, 3] },
  telecel: { code: '*110#', keys: [6, 5] },
  at: { code: '*110#', keys: [6, 9] },
};

const NETWORK_PREFIXES: Record<Network, readonly string[]> = {
  mtn: ['24', '25', '53', '54', '55', '59'],
  telecel: ['20', '50'],
  at: ['26', '27', '56', '57'],
};

const GHANA_PREFIX = /^(?:\+?233 ?0?|0)/u;

/** Drops what people type between digits, and the direction marks that a pasted contact carries. */
function compact(typed: string): string {
  return typed.replace(/[\s\p{Cf}\p{Pd}().]/gu, '').replace(/^00/u, '+');
}

/** A Ghanaian mobile number, however it was typed, as `+233…`; null if it is not one. */
export function parseGhanaMobile(typed: string): string | null {
  const national = compact(typed).replace(GHANA_PREFIX, '');
  return /^[25]\d{8}$/u.test(national) ? `+233${national}` : null;
}

/**
 * A Ghanaian mobile number, or a number abroad with its country code, as `+…`.
 * This checks the shape alone. The server also checks the country's numbering plan.
 */
export function parsePhone(typed: string): string | null {
  const number = compact(typed);
  return parseGhanaMobile(typed) ?? (/^\+(?!233)[1-9]\d{6,14}$/u.test(number) ? number : null);
}

/** The network that issued a number, from its first digits. Numbers move, so it is a suggestion. */
export function suggestNetwork(typed: string): Network | null {
  const prefix = compact(typed).replace(GHANA_PREFIX, '').slice(0, 2);
  return NETWORKS.find((network) => NETWORK_PREFIXES[network].includes(prefix)) ?? null;
}

/** `+233551234987` as `0551234987`. */
export function toNationalGhana(phone: string): string {
  return phone.replace(/^\+233/u, '0');
}

/** `+233551234987` as `055 123 4987`. Numbers abroad stay as they are. */
export function formatPhone(phone: string): string {
  return phone.replace(/^\+233(\d{2})(\d{3})(\d{4})$/u, '0$1 $2 $3');
}
