import type { PayableChurch } from '#common/churches/api/churches.ts';
import type { Language } from '#common/platform/languages.ts';
import { acceptedTypes } from '#server/churches/core/accepted-types.ts';
import { getPayableChurch } from '#server/churches/core/find-church.ts';
import { describeChurch } from '#server/churches/core/list-churches.ts';
import { showOfflinePayment } from '#server/churches/core/offline-payment.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { logoPath } from '#server/platform/installation/brand.ts';
import { readSetting } from '#server/platform/installation/settings.ts';

/** All that the give form needs, in one answer, since each round trip costs on a weak cell. */
export async function describePayableChurch(
  { db, config }: LocalContext,
  idOrCode: string,
  language: Language,
): Promise<PayableChurch> {
  const church = await getPayableChurch(db, idOrCode, 'id');
  const { id, currency, timeZone, logoId } = church;
  return {
    ...(await describeChurch(db, id)),
    currency,
    time_zone: timeZone,
    logo_url: logoId === null ? undefined : logoPath(logoId),
    ...showOfflinePayment(config, church),
    fee_basis_points: (await readSetting(db, 'fees')).gateway_basis_points,
    offering_types: await acceptedTypes(db, id, language),
  };
}
