import type { PayoutAccount } from '#common/churches/api/church-fields.ts';
import type { Names } from '#common/platform/languages.ts';
import type { Setup } from '#server/churches/core/tables/churches.ts';

// All of this is invented. The towns are real; the churches and the people are not.

interface SampleAssembly {
  code: string;
  name: string;
  town: string;
  /** How many gifts it gets on an ordinary Sunday. Without it, nobody has been approved for it. */
  giftsPerSunday?: number;
  /** What it gets once an admin approves it. */
  setup?: Setup;
}

interface SampleArea {
  code: string;
  name: string;
  region?: string;
  timeZone?: string;
  districts: { code: string; name: string; assemblies: SampleAssembly[] }[];
}

export const HEADQUARTERS = { code: 'HQ', name: 'Living Waters Fellowship', town: 'Accra' };

export const AREAS: SampleArea[] = [
  {
    code: 'ACCRA',
    name: 'Accra Area',
    region: 'Greater Accra',
    districts: [
      {
        code: 'MADINA',
        name: 'Madina District',
        assemblies: [
          { code: 'GRACE', name: 'Grace Assembly', town: 'Madina', giftsPerSunday: 3 },
          { code: 'SHALOM', name: 'Shalom Assembly', town: 'Adenta', giftsPerSunday: 0.5 },
          {
            code: 'NEWDAWN',
            name: 'New Dawn Assembly',
            town: 'Oyarifa',
          },
        ],
      },
      {
        code: 'TEMA',
        name: 'Tema District',
        assemblies: [
          { code: 'HARBOUR', name: 'Harbour Light Assembly', town: 'Tema', giftsPerSunday: 0.4 },
          {
            code: 'HILLTOP',
            name: 'Hilltop Assembly',
            town: 'Kpone',
            setup: {
              bank: 'MTN',
              accountNumber: '0240001450',
              adminName: 'Efua Quansah',
              adminEmail: 'efua.quansah@example.org',
              adminPhone: null,
              adminLanguage: null,
            },
          },
          { code: 'CALVARY', name: 'Calvary Assembly', town: 'Ashaiman', giftsPerSunday: 0.2 },
        ],
      },
    ],
  },
  {
    code: 'KUMASI',
    name: 'Kumasi Area',
    region: 'Ashanti',
    districts: [
      {
        code: 'BANTAMA',
        name: 'Bantama District',
        assemblies: [
          { code: 'BETHEL', name: 'Bethel Assembly', town: 'Bantama', giftsPerSunday: 1.3 },
          { code: 'NYAMEYE', name: 'Nyame Yɛ Ɔdɔ Assembly', town: 'Suame', giftsPerSunday: 0.2 },
        ],
      },
      {
        code: 'EJISU',
        name: 'Ejisu District',
        assemblies: [
          { code: 'EBENEZER', name: 'Ebenezer Assembly', town: 'Ejisu', giftsPerSunday: 0.2 },
        ],
      },
    ],
  },
  {
    code: 'HO',
    name: 'Ho Area',
    region: 'Volta',
    districts: [
      {
        code: 'HOHOE',
        name: 'Hohoe District',
        assemblies: [
          { code: 'ZION', name: 'Mount Zion Assembly', town: 'Hohoe', giftsPerSunday: 0.2 },
        ],
      },
    ],
  },
  {
    code: 'EUROPE',
    name: 'Europe Area',
    timeZone: 'Europe/Berlin',
    districts: [
      {
        code: 'GERMANY',
        name: 'Germany District',
        assemblies: [
          { code: 'BERLIN', name: 'Berlin Assembly', town: 'Berlin', giftsPerSunday: 0.2 },
        ],
      },
    ],
  },
];

/** Each belongs to one assembly, beside the types that every installation has. */
export const OFFERING_TYPES: { names: Names; only: string }[] = [
  {
    names: { en: 'Building fund', de: 'Baufonds', fr: 'Construction', pt: 'Obras' },
    only: 'GRACE',
  },
  {
    names: { en: 'Youth camp', de: 'Jugendlager', fr: 'Camp de jeunes', pt: 'Campo de jovens' },
    only: 'BETHEL',
  },
];

export const GIVEN_NAMES = [
  'Abena',
  'Kwame',
  'Efua',
  'Kofi',
  'Akosua',
  'Yaw',
  'Esi',
  'Selorm',
  'Naa',
  'Kojo',
  'Adwoa',
];
export const FAMILY_NAMES = ['Mensah', 'Ɔsɛe', 'Boateng', 'Owusu', 'Tetteh', 'Agbeko', 'Asante'];

export function samplePayoutAccount(holder: string): PayoutAccount {
  return {
    kind: 'bank',
    bank_code: '001',
    bank_name: 'Test Bank',
    account_number: '1000000001',
    account_name: holder.toUpperCase(),
  };
}
