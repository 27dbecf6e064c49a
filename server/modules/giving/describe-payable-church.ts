import type { PayableChurch } from '#common/api/churches.ts';
import type { Language } from '#common/languages.ts';
import type { LocalContext } from '../../context.ts';
import { getPayableChurch } from '../churches/find-church.ts';
import { describeChurch } from '../churches/list-churches.ts';
import { showWithoutData } from '../churches/without-data.ts';
import { readSetting } from '../installation/settings.ts';
import { acceptedTypes } from '../offering-types/accepted-types.ts';

/** All that the give form needs, in one answer, since each round trip costs on a weak cell. */
export async function describePayableChurch(
  { db, config }: LocalContext,
  idOrCode: string,
  language: Language,
): Promise<PayableChurch> {
  const church = await getPayableChurch(db, idOrCode, 'id');
  const { id, currency, timeZone } = church;
  return {
    ...(await describeChurch(db, id)),
    currency,
    time_zone: timeZone,
    ...showWithoutData(config, church),
    fee_basis_points: (await readSetting(db, 'fees')).gateway_basis_points,
    offering_types: await acceptedTypes(db, id, language),
  };
}
