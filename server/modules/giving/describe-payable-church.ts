import type { PayableChurch } from '#common/api/churches.ts';
import type { Language } from '#common/languages.ts';
import type { Db } from '../../db/database.ts';
import { getPayableChurch } from '../churches/find-church.ts';
import { describeChurch } from '../churches/list-churches.ts';
import { readSetting } from '../installation/settings.ts';
import { acceptedTypes } from '../offering-types/accepted-types.ts';

/** All that the give form needs, in one answer, since each round trip costs on a weak cell. */
export async function describePayableChurch(
  db: Db,
  idOrCode: string,
  language: Language,
): Promise<PayableChurch> {
  const { id, currency, timeZone } = await getPayableChurch(db, idOrCode, 'id');
  return {
    ...(await describeChurch(db, id)),
    currency,
    time_zone: timeZone,
    fee_basis_points: (await readSetting(db, 'fees')).gateway_basis_points,
    offering_types: await acceptedTypes(db, id, language),
  };
}
