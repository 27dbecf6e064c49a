import { lockRoll } from '#server/members/core/roll-store.ts';
import type { ImportKind } from '../core/import-kind.ts';
import { MEMBER_COLUMNS, type MemberColumns } from './member-columns.ts';
import { churchOfImport, planMembers } from './plan-members.ts';

/** One church's roll. */
export const memberImport: ImportKind<MemberColumns> = {
  columns: MEMBER_COLUMNS,
  fileName: 'roll.file',
  auditAs: 'roll_import.imported',
  sample: (t) => [
    {
      member_number: 'S1',
      name: 'Akosua Sample',
      phone: '024 000 1003',
      email: 'akosua@example.org',
      sex: t('roll.sex.female'),
      born_on: '24-03-1990',
      household: 'Sample, Ejisu',
      groups: 'Choir; Ushers',
      status: t('roll.status.active'),
    },
    {
      member_number: 'S2',
      name: 'Kwaku Sample',
      sex: t('roll.sex.male'),
      born_on: '17-08',
      household: 'Sample, Ejisu',
    },
    { name: 'Yaa Example' },
  ],
  lock: (tx, churchId) => lockRoll(tx, churchOfImport(churchId)),
  plan: planMembers,
};
