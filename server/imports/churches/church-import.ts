import { sql } from 'drizzle-orm';
import { DEFAULT_LOCALE } from '#server/churches/core/church-fields.ts';
import { findBanks } from '#server/churches/core/find-banks.ts';
import { TREE_LOCK } from '#server/churches/core/move-church.ts';
import { ignoreRefusal } from '#server/platform/api-error.ts';
import { lockKey } from '#server/platform/db/database.ts';
import type { ImportKind } from '../core/import-kind.ts';
import { CHURCH_COLUMNS, type ChurchColumns } from './church-columns.ts';
import { planChurches } from './plan-churches.ts';

/** The tree, with each church's code, payout account and first administrator. */
export const churchImport: ImportKind<ChurchColumns> = {
  columns: CHURCH_COLUMNS,
  fileName: 'tree.file_churches',
  auditAs: 'church_import.imported',
  sample: (t) => [
    { name: 'Sample Area', level: t('staff.level.area'), code: 'SAMPLE-A', region: 'Ashanti' },
    {
      name: 'Sample District',
      level: t('staff.level.district'),
      code: 'SAMPLE-D',
      parent: 'SAMPLE-A',
    },
    {
      name: 'Sample Assembly',
      level: t('staff.level.assembly'),
      code: 'SAMPLE-1',
      parent: 'SAMPLE-D',
      town: 'Ejisu',
      address: '1 Sample Road',
      phone: '024 000 1001',
      email: 'office@example.org',
      founded_on: '24-03-1990',
      currency: 'GHS',
      time_zone: 'Africa/Accra',
      bank: 'MTN',
      account_number: '024 000 1002',
      admin_name: 'Akosua Mensah',
      admin_email: 'akosua@example.org',
      admin_phone: '024 000 1003',
      admin_language: 'en',
      status: t('approval.status.unclaimed'),
    },
    {
      name: 'Second Sample Assembly',
      area: 'Sample Area',
      district: 'Sample District',
      town: 'Kwaso',
    },
  ],
  // Without the list, a bank is taken as it is written, and checked when its church is approved.
  async prepare(ctx) {
    await findBanks(ctx, DEFAULT_LOCALE.currency).catch(ignoreRefusal);
  },
  async lock(tx) {
    await lockKey(tx, TREE_LOCK);
    // A church's own users edit it without the tree's lock. Gifts are not held up by this one.
    await tx.execute(sql`select count(*) from (select from churches for no key update) held`);
  },
  plan: planChurches,
};
