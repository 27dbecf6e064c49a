import type { UserType } from '#common/identity/access/permissions.ts';

export const DEMO_PASSWORD = 'Offertory#2026';
/** Of `grace`, so that a visitor who is signed in as `counter` can try the second signature. */
export const DEMO_SIGNING_PIN = '202612';

interface SampleLogin {
  /** The part of the address before `@example.org`. */
  role: string;
  kind: UserType;
  /** A member takes the name on the roll. */
  name?: string;
  memberNumber?: string;
  holds?: { key: string; at?: string };
  /** The church in the tree that they have applied for. */
  claims?: string;
}

const staff = (role: string, name: string, key: string, at: string): SampleLogin => ({
  role,
  kind: 'church',
  name,
  holds: { key, at },
});

/** All invented. The last three are each held at a gate, to show it. */
export const LOGINS: SampleLogin[] = [
  { role: 'member', kind: 'member', memberNumber: '101' },
  { role: 'member2', kind: 'member', memberNumber: '102' },
  staff('grace', 'Comfort Adjei', 'administrator', 'GRACE'),
  staff('counter', 'Isaac Quaye', 'counter', 'GRACE'),
  staff('bethel', 'Mercy Frimpong', 'administrator', 'BETHEL'),
  staff('district', 'Daniel Ofori', 'administrator', 'MADINA'),
  staff('area', 'Lydia Ampofo', 'administrator', 'ACCRA'),
  staff('hq', 'Samuel Darko', 'administrator', 'HQ'),
  { role: 'admin', kind: 'admin', name: 'Naomi Sarpong', holds: { key: 'full_admin' } },
  { role: 'newchurch', kind: 'church', name: 'Peter Nartey' },
  { role: 'pending', kind: 'church', name: 'Ruth Lamptey', claims: 'NEWDAWN' },
  { role: 'declined', kind: 'church', name: 'Paul Gyasi', claims: 'HILLTOP' },
];

export function emailOf({ role }: SampleLogin): string {
  return `${role}@example.org`;
}

export const DEMO_LOGINS = LOGINS.map((login) => ({
  role: login.role,
  username: emailOf(login),
  password: DEMO_PASSWORD,
}));
